# The Go package in ffi/go, and its example.

GO_ARCHIVE := ffi/go/libkryverify.a
GO_MODULES := ffi/go examples/go bench/go
WITH_CGO := CGO_ENABLED=1 GOTOOLCHAIN=local

.PHONY: go go-tools test-go lint-go bench-go
go: $(GO_ARCHIVE)

# Beside the package, `go mod vendor` takes it along. Go's cache does not notice a new archive, but it does a header.
$(GO_ARCHIVE): $(STATIC_LIB)
	cp $< $@
	echo "/* $$(cksum < $@) */" > $(@:.a=.sum.h)

go-tools:
	@make/need.sh go

test-go: go-tools go
	cd ffi/go && $(WITH_CGO) go test -count=1 -race ./...
	cd ffi/go && GOEXPERIMENT=cgocheck2 $(WITH_CGO) go test -count=1 -short .
	$(WITH_CGO) tests/consumers/go.sh

lint-go: go-tools
	@make/need.sh gofmt staticcheck
	! gofmt -s -d $(GO_MODULES) tests/release 2>&1 | grep .
	for module in $(GO_MODULES); do \
		(cd $$module && $(WITH_CGO) go vet ./... && $(WITH_CGO) staticcheck ./...) || exit; \
	done

bench-go: go-tools go
	$(WITH_CGO) go build -C bench/go -o $(abspath $(BUILD))/bench-go
	$(BUILD)/bench-go '$(WORKLOADS)' '$(FILTER)'
