# The Debian package, which scripts/package makes.
set(CPACK_PACKAGE_CONTACT "The Stagelight authors <authors@stagelight.invalid>"
    CACHE STRING "The package's maintainer. The default address is a placeholder that reaches nobody")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME stagelight)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "see how Apache Spark runs a program")
set(CPACK_PACKAGE_DESCRIPTION "\
Stagelight runs PySpark, Scala and SQL programs as Spark would, and replays
their lineage, tasks, shuffles and sorts record by record. Programs can be
built from blocks, compared and charted, and a course of lessons is included.
It needs no Java, Python or Spark.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)

# Qt's SVG plugins come with libqt6svg6, and the dot layout plugin with libgvc6; dpkg-shlibdeps finds both.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ca-certificates, fonts-dejavu-core, fonts-inter, fonts-jetbrains-mono, hicolor-icon-theme, qt6-qpa-plugins")
# The fonts have the scripts and signs that those above lack.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-droid-fallback, fonts-freefont-ttf, qt6-wayland")

# Debian wants a changelog in its own format.
string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
file(WRITE ${PROJECT_BINARY_DIR}/changelog "\
stagelight (${PROJECT_VERSION}) unstable; urgency=medium

  * See CHANGELOG.md in this folder.

 -- ${CPACK_PACKAGE_CONTACT}  ${today}
")
execute_process(COMMAND gzip -9nf ${PROJECT_BINARY_DIR}/changelog COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz TYPE DOC)

include(CPack)
