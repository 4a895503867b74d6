# The target `messages` gathers the window's strings in <build>/stagelight.ts, for Qt Linguist.

find_program(LUPDATE lupdate HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} NO_DEFAULT_PATH)
if(LUPDATE)
    add_custom_target(messages
                      COMMAND ${LUPDATE} -I . -no-obsolete -source-language en ui app
                              -ts ${PROJECT_BINARY_DIR}/stagelight.ts
                      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
