# Each target sets up what it needs in .venv. It takes only Python 3.11+, git and make.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed-dev

.PHONY: demo test test-generators lint docs

demo: .venv/.installed
	$(BIN)/rivalog demo

# Many tests wait for a server, so three workers keep two cores busy. TESTS=PATH runs some.
test: $(INSTALLED)
	.ci/postgres with $(BIN)/pytest -n 3 $(TESTS)

# Also needs Node, and Debian's hugo, jekyll, jekyll-theme-minima, ruby-jekyll-feed and ruby-jekyll-sitemap.
test-generators: $(INSTALLED)
	$(PYTHON) -m venv .generators
	.generators/bin/pip install --quiet mkdocs-material mkdocs-rss-plugin
	npm install --silent --prefix .generators @docusaurus/core@3 @docusaurus/preset-classic@3 react react-dom
	RIVALOG_TEST_GENERATORS=.generators $(BIN)/pytest --all-parts tests/sources/generators

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(INSTALLED)
	$(BIN)/python -m docs.generate

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("rivalog needs Python 3.11 or newer: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '.[dev,crew,hindsight,postgres]'
	@touch $@
