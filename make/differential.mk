# Agreement with kry-attest and CPython. The full run is `make test-differential CASES=1000000 DOUBLES=10000000`.

CASES ?= 5000
DOUBLES ?= 200000

.PHONY: test-differential
test-differential: $(CLI) library $(VENV)
	$(VENV)/bin/python -B tests/differential/attestations.py $(CLI) --cases $(CASES) --seed $(SEED)
	$(VENV)/bin/python -B tests/differential/prices.py $(CLI) --cases $(CASES) --seed $(SEED)
	$(VENV)/bin/python -B tests/differential/registries.py $(CLI) --cases $(CASES) --seed $(SEED)
	$(VENV)/bin/python -B tests/differential/doubles.py $(SHARED_LIB) --doubles $(DOUBLES) --seed $(SEED)
