fray_library(dice Boost::headers fmt::fmt)
