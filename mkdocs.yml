site_name: ncner_spacy
site_description: Find, mask and repair names in Chinese text and speech transcripts
strict: true
use_directory_urls: false
hooks: [scripts/manual.py]
watch: [README.md, README.zh.md, ncner_spacy]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features: [navigation.sections, navigation.footer, content.code.copy, search.highlight]

markdown_extensions:
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search: { lang: [en, zh], separator: '[\s\u200b\-.,:()/]+' }
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            allow_inspection: false # Read the source, and import nothing.
            extensions: [griffe_sphinx, "scripts/manual.py:ArgumentLists"]
            docstring_style: null
            heading_level: 2
            show_root_heading: true
            show_if_no_docstring: true
            show_source: false
            show_bases: false
            show_overloads: false
            separate_signature: true
            show_signature_annotations: true
            merge_init_into_class: true
            filters: ["!^_"]

# Paths start at the repository's root: see scripts/manual.py.
nav:
  - Home: README.md
  - 中文简介: README.zh.md
  - Tasks:
      - docs/tag-a-sheet.md
      - docs/redact-a-sheet.md
      - docs/tutorial.md
      - docs/compare-recognisers.md
      - docs/repair-names.md
      - docs/deploy.md
  - Commands:
      - What they share: docs/commands.md
      - tag: docs/tagging.md
      - redact: docs/redaction.md
      - check, convert: docs/corpora.md
      - train: docs/training.md
      - evaluate: docs/evaluate.md
      - invariance: docs/invariance.md
      - asr: docs/asr.md
      - "asr: formats": docs/transcripts.md
      - "asr: normalisation": docs/normalisation.md
      - correct: docs/correct.md
  - In Python:
      - The component: docs/component.md
      - docs/full.md
      - docs/api.md
      - docs/upgrading.md
  - Models and measurements:
      - docs/model.md
      - assets/zh_ncner/README.md
      - assets/zh_ncner_full/README.md
      - docs/results.md
      - docs/speed.md
      - docs/asr-results.md
  - Development:
      - docs/architecture.md
      - docs/workflows.md
not_in_nav: /assets/
