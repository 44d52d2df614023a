"""Plain values and rules that every other folder shares. Nothing here touches a file."""
