module example

go 1.24

require kryverify v0.0.0

replace kryverify => ../../ffi/go
