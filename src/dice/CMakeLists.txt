pkg_check_modules(gmp REQUIRED IMPORTED_TARGET GLOBAL gmpxx gmp)
fray_library(dice Boost::headers fmt::fmt PkgConfig::gmp)
