# Outsized and endless input. It fails on a crash or an answer with no cause, and only prints the times.

.PHONY: test-limits
test-limits: $(CLI) $(VENV)
	$(VENV)/bin/python -B tests/limits.py $(CLI)
