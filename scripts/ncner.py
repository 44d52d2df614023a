"""The `ncner` command for project.yml, whose arguments keep their quotes on Windows."""

from ncner_spacy.cli import main

from .running import arguments

if __name__ == "__main__":
    main(arguments())
