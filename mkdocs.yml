site_name: fca-toolkit
theme: readthedocs
exclude_docs: |
  /*.py

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - tables
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_toc_entry: false
            extensions: [docs/fence_examples.py]
            show_source: false
            show_bases: true
            inherited_members: true
            filters: ["!^_"]
            merge_init_into_class: true
            docstring_options:
              warn_missing_types: false

nav:
  - Home: index.md
  - Tutorials:
      - lattices.md
      - conditions.md
      - textbook.md
      - pattern-types.md
      - learners.md
      - coming-from.md
  - Data:
      - files.md
      - tables.md
      - baskets.md
      - scaling.md
      - operations.md
      - fuzzy.md
      - structures.md
  - Lattices:
      - drawing.md
      - large-tables.md
      - explorer.md
      - workbench.md
      - gallery.md
      - mining.md
      - indices.md
      - implications.md
      - exploration.md
  - Questions:
      - subgroups.md
      - factors.md
      - dependencies.md
  - Learners:
      - ender.md
      - review.md
      - concept-forest.md
      - colibri.md
      - trees.md
      - best-concepts.md
      - fca-learn.md
      - molecules.md
      - promoters.md
  - Figures:
      - figures.md
      - figures/mining.md
      - figures/scale.md
      - figures/neighbours.md
      - figures/implications.md
      - figures/drawing.md
      - figures/workbench.md
      - figures/questions.md
      - figures/reading.md
      - figures/colibri.md
      - figures/concept-forest.md
      - figures/ender.md
      - figures/structured.md
  - Reference:
      - reference/fca.md
      - reference/patterns.md
      - reference/learners.md
      - architecture.md
      - changelog.md
