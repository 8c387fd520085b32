name: kryverify
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
