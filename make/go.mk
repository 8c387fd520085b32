# The Go package in ffi/go, and its example.

GO_ARCHIVE := ffi/go/libkryverify.a
GO_MODULES := ffi/go examples/go
RUN_GO := $(CURDIR)/make/run-go.sh

.PHONY: go go-tools test-go lint-go bench-go
go: $(GO_ARCHIVE)

# Beside the package, `go mod vendor` takes it along. Go's cache does not notice a new archive, but it does a header.
$(GO_ARCHIVE): $(STATIC_LIB)
	cp $< $@
	echo "/* $$(cksum < $@) */" > $(@:.a=.sum.h)

go-tools:
	@$(RUN_GO) true

test-go: go-tools go
	cd ffi/go && $(RUN_GO) go test -count=1 -race ./...
	cd ffi/go && GOEXPERIMENT=cgocheck2 $(RUN_GO) go test -count=1 -short .
	$(RUN_GO) tests/consumers/go.sh

lint-go: go-tools
	! $(RUN_GO) gofmt -s -d $(GO_MODULES) 2>&1 | grep .
	for module in $(GO_MODULES); do \
		(cd $$module && $(RUN_GO) go vet ./... && $(RUN_GO) staticcheck ./...) || exit; \
	done

bench-go: go-tools go
	$(RUN_GO) go build -C ffi/go -o $(abspath $(BUILD))/bench-go ./internal/bench
	$(BUILD)/bench-go '$(WORKLOADS)' '$(FILTER)'
