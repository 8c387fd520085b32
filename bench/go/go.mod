// Its path is below the package's, so that it may read cases with kryverify/internal/cases.
module kryverify/bench

go 1.24

require kryverify v0.0.0

replace kryverify => ../../ffi/go
