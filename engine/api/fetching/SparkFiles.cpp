#include "engine/api/fetching/SparkFiles.h"

#include "engine/eval/Runtime.h"
#include "engine/host/Paths.h"
#include "engine/library/Fetching.h"

namespace stagelight {
namespace {

Value sharedPath(Call &call) {
    const std::string name(call.text(0));
    const std::optional<std::string> path = programDownloads().shared(name);
    // Spark gives a path for any name, and reading it is what fails.
    return Value::string(path.value_or("/spark-files/" + name));
}

} // namespace

Value addSparkFile(SparkCall &c) {
    const std::string path = c.text("path");
    c.session(); // a shell's own context starts on first use
    if (isWebUrl(path)) {
        programDownloads().share(fileNameOfUrl(path), textOfPath(fetchAsJava(path).file));
        return c.nothing();
    }
    const std::optional<FileEntry> entry = Runtime::current().settings.host.files.findInput(path);
    if (!entry) {
        fail("FileNotFoundException", "File " + path + " does not exist");
    }
    if (entry->isFolder && !c.flag("recursive")) {
        fail("SparkException", "Added file " + path + " is a directory and recursive is not turned on.");
    }
    programDownloads().share(entry->path.substr(entry->path.rfind('/') + 1), entry->path);
    return c.nothing();
}

const Type &sparkFilesType() {
    static const Type &defined = []() -> const Type & {
        Type &type = defineType("SparkFiles");
        addMethods(type, {{.name = "get",
                           .parameters = "filename",
                           .description = "The path of a file that addFile has added.",
                           .invoke = sharedPath,
                           .role = NativeSpec::Role::Static}});
        type.lacking = {"getRootDirectory"};
        return type;
    }();
    return defined;
}

} // namespace stagelight
