# The tools that the checks beyond `make test` need.

.PHONY: toolchains
toolchains:
	make/toolchains.sh

# A rule that runs $(VENV)/bin/python names $(VENV) as a prerequisite.
$(VENV): tests/requirements.txt
	rm -rf $@
	python3 -m venv $@ && $@/bin/pip install --quiet --disable-pip-version-check -r $< || { rm -rf $@; false; }
	touch $@
