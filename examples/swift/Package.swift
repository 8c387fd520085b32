// swift-tools-version: 6.0

import PackageDescription

let package = Package(
    name: "verify",
    platforms: [.macOS(.v11)],
    dependencies: [.package(name: "libkryverify", path: "../..")],
    targets: [
        .executableTarget(name: "verify", dependencies: [.product(name: "KryVerify", package: "libkryverify")])
    ]
)
