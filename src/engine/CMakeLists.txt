find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

fray_library(engine fray_dice PkgConfig::gmpxx nlohmann_json::nlohmann_json)
target_link_libraries(fray_engine PRIVATE tomlplusplus::tomlplusplus PkgConfig::utf8proc)
