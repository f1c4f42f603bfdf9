cmake_minimum_required(VERSION 3.25)
project(Soloist VERSION 0.1.0 LANGUAGES CXX)

option(SOLOIST_WERROR "Treat compiler warnings as errors" OFF)
option(SOLOIST_TESTS "Build the tests, the example systems and the benchmarks' baselines" ${PROJECT_IS_TOP_LEVEL})
option(SOLOIST_FUZZ "Build the fuzz targets, and everything under sanitizers (clang only)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Most of a source's compile time goes on library headers, so sources are compiled in batches. A batch is large enough
# to share that cost, and small enough that no core waits long for the last one.
if(PROJECT_IS_TOP_LEVEL)
  option(CMAKE_UNITY_BUILD "Compile sources in batches: faster from clean, slower after one edit" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
elseif(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON) # Not in the cache, where it would reach the enclosing project's targets too.
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# scripts/install-packages leaves an ANTLR here if the distribution's is of no use. Nothing else is taken from there.
set(own_antlr ${PROJECT_SOURCE_DIR}/build/antlr)
if(EXISTS ${own_antlr}/bin/antlr4)
  set(ANTLR_TOOL ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${own_antlr}/bin antlr4)
  set(ANTLR_INCLUDE_DIR ${own_antlr}/include/antlr4-runtime)
  set(ANTLR_LIBRARY ${own_antlr}/lib/libantlr4-runtime.a)
endif()

if(SOLOIST_FUZZ)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/targets.cmake)
foreach(folder model grammar parser graph solver suite generator runner diagnosis report cli driver)
  add_subdirectory(${folder})
endforeach()

# A project that takes Soloist as a subfolder gets the same names as one that finds it installed.
add_executable(Soloist::soloist ALIAS soloist)
add_library(Soloist::driver ALIAS soloist_driver)
include(cmake/SoloistAddTests.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(SOLOIST_TESTS)
  enable_testing()
  foreach(folder specs tests bench)
    add_subdirectory(${folder})
  endforeach()
endif()

if(SOLOIST_FUZZ)
  add_subdirectory(fuzz)
endif()
