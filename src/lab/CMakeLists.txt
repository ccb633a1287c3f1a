find_package(TBB REQUIRED)

fray_library(lab fray_engine)
target_link_libraries(fray_lab PRIVATE TBB::tbb)
