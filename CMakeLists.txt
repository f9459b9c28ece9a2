cmake_minimum_required(VERSION 3.18)
project(scruple VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(SCRUPLE_SANITIZE "Build with ASan and UBSan" OFF)
option(SCRUPLE_FUZZ "Build for libFuzzer, with ASan and UBSan; needs Clang" OFF)

# Assertions guard verdicts, so no build defines NDEBUG.
add_compile_options(-O2 -g1 -Wall -Wextra -Werror -Wshadow -Wstrict-prototypes)
# Fields left out of an initializer are zero on purpose. Only Clang objects to that in tables.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-missing-field-initializers>)
add_compile_definitions(_GNU_SOURCE SCRUPLE_VERSION="${PROJECT_VERSION}")
add_link_options(-Wl,--as-needed)
if(SCRUPLE_SANITIZE OR SCRUPLE_FUZZ)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  set_source_files_properties(src/base/arena.c PROPERTIES COMPILE_DEFINITIONS WITH_ASAN)
endif()
if(SCRUPLE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0 gmp libcmark-gfm jansson expat)
# On its own, or the others' folders would be searched for its library first.
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
# A Z3 from conda-forge has the newer libstdc++ that it needs beside it.
target_link_directories(PkgConfig::Z3 INTERFACE ${Z3_LIBRARY_DIRS})

include(cmake/late.cmake)
include(cmake/resources.cmake)
file(GLOB_RECURSE LIBRARY_SOURCES CONFIGURE_DEPENDS src/*.c)
list(FILTER LIBRARY_SOURCES EXCLUDE REGEX "/src/cli/")
add_library(scruple_core STATIC ${LIBRARY_SOURCES} ${RESOURCE_TABLE})
target_include_directories(scruple_core PUBLIC src)
target_link_libraries(scruple_core PUBLIC
  PkgConfig::LIBRARIES PkgConfig::Z3 cmark-gfm-extensions csv bdd cadical stdc++ m ${CMAKE_DL_LIBS})

file(GLOB_RECURSE COMMAND_SOURCES CONFIGURE_DEPENDS src/cli/*.c)
add_executable(scruple ${COMMAND_SOURCES})
target_link_libraries(scruple PRIVATE scruple_core)

add_subdirectory(packaging)
enable_testing()
add_subdirectory(tests)
