if(NOT FRAY_FUZZ)
  return()
endif()

# Each NAME.cpp here is the libFuzzer program NAME_fuzz. It links the library fray_NAME, or else the games.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name}_fuzz ${source})
  target_link_libraries(${name}_fuzz PRIVATE $<IF:$<TARGET_EXISTS:fray_${name}>,fray_${name},fray_games>)
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
endforeach()
