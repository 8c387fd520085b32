cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

find_package(kryverify 0.1 REQUIRED)

add_executable(with-static main.cpp)
target_link_libraries(with-static PRIVATE kryverify::kryverify)

add_executable(with-shared main.cpp)
target_link_libraries(with-shared PRIVATE kryverify::shared)
