# Stagelight finds its helpers and samples beside its real executable, in the build tree and under any prefix.
# So the executables share one private folder, and relative links give the command and the samples their usual places.
include(GNUInstallDirs)
string(REGEX REPLACE "Stagelight$" stagelight CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DOCDIR})

set(private ${CMAKE_INSTALL_LIBEXECDIR}/stagelight)
set(samples ${CMAKE_INSTALL_DATADIR}/stagelight/samples)

# Installs a link in `folder` that leads to `target` and has its name.
function(stagelight_install_link folder target)
    cmake_path(GET target FILENAME name)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
    cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${from})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
    file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION ${folder})
endfunction()

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES assets/copyright TYPE DOC)

if(WIN32)
    install(TARGETS stagelight stagelight-fetch stagelight-layout)
    install(DIRECTORY samples TYPE BIN)
    return()
endif()

install(TARGETS stagelight stagelight-fetch stagelight-layout DESTINATION ${private})
install(DIRECTORY samples/ DESTINATION ${samples})
stagelight_install_link(${CMAKE_INSTALL_BINDIR} ${private}/stagelight)
stagelight_install_link(${private} ${samples})
install(FILES assets/stagelight.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/icons/stagelight.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_BINARY_DIR}/stagelight.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

if(LINUX)
    include(cmake/Package.cmake)
endif()
