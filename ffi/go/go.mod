module kryverify

go 1.24
