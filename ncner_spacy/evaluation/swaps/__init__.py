"""The invariance test. A folder of that name would hide the function `invariance`."""
