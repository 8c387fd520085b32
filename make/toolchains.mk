# The tools that the checks beyond `make test` need. Those on PATH serve, and on Debian this installs the rest.

TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/kryverify
-include $(TOOLS)/tools.mk

.PHONY: toolchains
toolchains:
	.ci/provision.sh '$(TOOLS)' $(PARTS)

# A rule that runs $(VENV)/bin/python names $(VENV) as a prerequisite.
$(VENV): tests/requirements.txt
	rm -rf $@
	python3 -m venv $@ && $@/bin/pip install --quiet --disable-pip-version-check -r $< || { rm -rf $@; false; }
	touch $@
