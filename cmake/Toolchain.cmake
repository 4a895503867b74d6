find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8 /permissive-)
else()
    # Designated initializers leave fields at their defaults on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
endif()

# GCC 12 reports overlaps and uninitialized reads that are not there, inside std::string and std::variant.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
    # When optimizing, it also takes the bytes of a short constant string in a Value for a bad address.
    add_compile_options("$<$<CONFIG:Release>:-Wno-array-bounds;-Wno-nonnull>")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # It would join the two word copies of a Value again: see Value.h.
    add_compile_options($<$<CONFIG:Release>:-fno-tree-slp-vectorize>)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        # The same stall, in every call of the evaluator: it would copy the Arguments 16 bytes at a time.
        add_compile_options($<$<CONFIG:Release>:-mtune-ctrl=^sse_unaligned_store_optimal>)
    endif()
endif()

option(STAGELIGHT_FUZZ "Build for libFuzzer, with Clang" OFF)
if(STAGELIGHT_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    # Checks of every pointer multiply the build time, and AddressSanitizer sees where a bad one leads.
    add_compile_options(-fno-sanitize=alignment,function,null,object-size,pointer-overflow,vptr
                        -fsanitize-address-outline-instrumentation -fno-sanitize-coverage=trace-cmp)
    add_link_options(-fsanitize=address,undefined)
endif()

find_program(MOLD mold)
if(MOLD AND LINUX)
    add_link_options(-fuse-ld=mold LINKER:--as-needed)
endif()
