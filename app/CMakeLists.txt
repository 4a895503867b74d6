add_subdirectory(fetch)
add_subdirectory(layout)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(stagelight ${sources})
target_link_libraries(stagelight PRIVATE api window CLI11::CLI11)
target_compile_definitions(stagelight PRIVATE STAGELIGHT_VERSION="${PROJECT_VERSION}")
add_dependencies(stagelight stagelight-fetch stagelight-layout)
if(STAGELIGHT_MIMALLOC)
    target_link_libraries(stagelight PRIVATE mimalloc)
    target_compile_definitions(stagelight PRIVATE STAGELIGHT_MIMALLOC)
endif()

if(NOT WIN32)
    set(manPage ${PROJECT_BINARY_DIR}/stagelight.1)
    add_custom_command(TARGET stagelight POST_BUILD BYPRODUCTS ${manPage}.gz
                       COMMAND stagelight man-page > ${manPage} COMMAND gzip -9nf ${manPage})
endif()
