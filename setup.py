"""pyproject.toml can find packages or list them, but not both, and `configs/` lies outside."""

from setuptools import find_namespace_packages, setup

found = find_namespace_packages(include=["ncner_spacy*"], exclude=["*.__pycache__"])
setup(packages=[*found, "ncner_spacy.configs"])
