#include "engine/library/python/Streams.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/Text.h"

#include <algorithm>

/// `os`, `os.path`, `shutil`, `glob` and `tempfile`. Paths always have forward slashes.
namespace stagelight::py {
namespace {

using FileCause = FileError::Cause;

Value pathValue(std::string_view path) {
    return Value::string(repairUtf8(path));
}

/// What the path leads to: with `isInput`, perhaps a stand-in beside the program.
std::optional<FileEntry> entryAt(const std::string &path, bool isInput) {
    std::optional<FileEntry> entry;
    withFiles(path, [&](Files &files) {
        entry = path.empty() ? std::nullopt : isInput ? files.findInput(path) : files.find(path);
    });
    return entry;
}

bool isFile(const std::string &path) {
    const std::optional<FileEntry> entry = entryAt(path, true);
    return entry && !entry->isFolder;
}

FileEntry existingEntry(const std::string &path, bool isInput, std::optional<bool> isFolder = std::nullopt) {
    const std::optional<FileEntry> entry = entryAt(path, isInput);
    if (!entry || entry->isFolder != isFolder.value_or(entry->isFolder)) {
        failOnFile(!entry            ? FileCause::NotFound
                   : entry->isFolder ? FileCause::IsFolder
                                     : FileCause::NotFolder,
                   path);
    }
    return *entry;
}

std::vector<FileEntry> entriesIn(const std::string &folder, bool isInput) {
    std::vector<FileEntry> entries;
    withFiles(folder, [&](Files &files) { entries = files.list(existingEntry(folder, isInput, true).path); });
    return entries;
}

std::string_view baseName(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view folderName(std::string_view path) {
    const std::string_view head = path.substr(0, path.rfind('/') + 1);
    return head.find_first_not_of('/') == std::string_view::npos
               ? head
               : head.substr(0, head.find_last_not_of('/') + 1);
}

std::string joinPaths(const std::string &folder, std::string_view part) {
    return part.starts_with('/')
               ? std::string(part)
               : folder + (folder.empty() || folder.ends_with('/') ? "" : "/") + std::string(part);
}

std::string normalPath(const std::string &path) {
    std::string normal = std::filesystem::path(path).lexically_normal().generic_string();
    return normal.empty()                               ? "."
           : normal.size() > 1 && normal.ends_with('/') ? normal.substr(0, normal.size() - 1)
                                                        : normal;
}

std::string absolutePath(const std::string &path) {
    return normalPath(joinPaths(Runtime::current().settings.host.files.workingFolder(), path));
}

Value splitExtension(Call &call) {
    const std::string path = pathOf(call[0]);
    const std::string_view name = baseName(path);
    const std::size_t dot = name.rfind('.');
    const std::size_t size =
        dot != std::string_view::npos && name.find_first_not_of('.') < dot ? name.size() - dot : 0;
    return makeTuple(pathValue(path.substr(0, path.size() - size)),
                     pathValue(path.substr(path.size() - size)));
}

Value changeFiles(const std::string &path, const std::function<void(Files &)> &change) {
    withFiles(path, change);
    return Value::none();
}

Value removeEntry(const std::string &path, bool isFolder) {
    existingEntry(path, false, isFolder);
    return changeFiles(path, [&](Files &files) { files.remove(path); });
}

Value makeFolders(const std::string &path, bool mayExist) {
    if (const std::optional<FileEntry> entry = entryAt(path, false);
        entry && (!mayExist || !entry->isFolder)) {
        failOnFile(FileCause::AlreadyExists, path);
    }
    return changeFiles(path, [&](Files &files) { files.makeFolder(path); });
}

Value renameEntry(Call &call) {
    return changeFiles(pathOf(call[0]),
                       [&](Files &files) { files.rename(pathOf(call[0]), pathOf(call[1])); });
}

void walkFolder(const std::string &folder, std::vector<Value> &levels) {
    const NestingGuard guard;
    std::vector<Value> folders;
    std::vector<Value> files;
    for (const FileEntry &entry : entriesIn(folder, true)) {
        Runtime::current().step();
        (entry.isFolder ? folders : files).push_back(pathValue(baseName(entry.path)));
    }
    levels.push_back(makeTuple(pathValue(folder), makeList(folders), makeList(std::move(files))));
    for (const Value &inner : folders) {
        walkFolder(joinPaths(folder, inner.asString()), levels);
    }
}

/// Matches keep the pattern's own spelling of every part without a wildcard.
Value matchingPaths(Call &call) {
    const std::string pattern = pathOf(call[0]);
    refuseArguments(call, {1});
    if (flagOr(call, 2, false) && pattern.find("**") != std::string::npos) {
        unsupported("a recursive glob", "Use os.walk.");
    }
    const std::size_t fixed = pattern.rfind('/', pattern.find_first_of("*?[")) + 1;
    const std::string_view wild = std::string_view(pattern).substr(fixed);
    std::vector<Value> paths;
    withFiles(pattern, [&](Files &files) {
        for (const FileEntry &entry : files.findInputs(pattern)) {
            std::size_t start = entry.path.size();
            for (auto parts = std::ranges::count(wild, '/') + 1;
                 parts > 0 && start > 0 && start != std::string::npos; --parts) {
                start = entry.path.rfind('/', start - 1);
            }
            if (!baseName(entry.path).starts_with('.') || baseName(wild).starts_with('.')) {
                paths.push_back(pathValue(pattern.substr(0, fixed) + entry.path.substr(start + 1)));
            }
        }
    });
    return makeList(std::move(paths));
}

std::string temporaryFolder() {
    return std::filesystem::temp_directory_path().generic_string();
}

Value makeTemporaryFolder(Call &call) {
    const std::string start =
        joinPaths(call.given(2) ? pathOf(call[2]) : temporaryFolder(), textOr(call, 1, "tmp"));
    std::string path;
    for (std::uint64_t attempt = 0; path.empty() || entryAt(path, false); ++attempt) {
        path = fmt::format("{}{:08x}{}", start, mixHash(Runtime::current().seed, attempt) >> 32,
                           textOr(call, 0, ""));
    }
    makeFolders(path, false);
    return pathValue(path);
}

Value refuseProcess(Call &call) {
    unsupported(fmt::format("starting another program with os.{}", call.native.spec.name));
}

} // namespace

void defineOsPath(StandardModule &module) {
    module.add("sep", Value::string("/"));
    module.addFunctions({
        {"join", "path, *parts", "Puts a path together from its parts.", "os.path.join('data', 'words.txt')",
         [](Call &call) {
             std::string path = pathOf(call[0]);
             for (const Value &part : call.rest) {
                 path = joinPaths(path, pathOf(part));
             }
             return pathValue(path);
         }},
        {"basename", "path", "The last part of a path.", "",
         [](Call &call) { return pathValue(baseName(pathOf(call[0]))); }},
        {"dirname", "path", "A path without its last part.", "",
         [](Call &call) { return pathValue(folderName(pathOf(call[0]))); }},
        {"split", "path", "The folder and the last part.", "",
         [](Call &call) {
             return makeTuple(pathValue(folderName(pathOf(call[0]))), pathValue(baseName(pathOf(call[0]))));
         }},
        {"splitext", "path", "The path without its extension, and the extension.", "", splitExtension},
        {"normpath", "path", "The path without . and .. parts.", "",
         [](Call &call) { return pathValue(normalPath(pathOf(call[0]))); }},
        {"abspath", "path", "The path from the root.", "",
         [](Call &call) { return pathValue(absolutePath(pathOf(call[0]))); }},
        {"realpath", "path", "The path from the root.", "",
         [](Call &call) { return pathValue(absolutePath(pathOf(call[0]))); }},
        {"relpath", "path, start?", "The path from the working folder, or from another.", "",
         [](Call &call) {
             return pathValue(std::filesystem::path(absolutePath(pathOf(call[0])))
                                  .lexically_relative(absolutePath(call.given(1) ? pathOf(call[1]) : "."))
                                  .generic_string());
         }},
        {"isabs", "path", "Whether the path starts at the root.", "",
         [](Call &call) { return Value::boolean(pathOf(call[0]).starts_with('/')); }},
        {"expanduser", "path", "Leaves ~ as it is: a program has no home folder.", "",
         [](Call &call) { return pathValue(pathOf(call[0])); }},
        withEffects({"exists", "path", "Whether there is a file or folder.", "",
                     [](Call &call) { // A stand-in for a folder does not count, since the next step is often
                                      // to delete it.
                         return Value::boolean(entryAt(pathOf(call[0]), false) || isFile(pathOf(call[0])));
                     }}),
        withEffects({"isfile", "path", "Whether there is a file.", "",
                     [](Call &call) { return Value::boolean(isFile(pathOf(call[0]))); }}),
        withEffects({"isdir", "path", "Whether there is a folder.", "",
                     [](Call &call) {
                         return Value::boolean(
                             entryAt(pathOf(call[0]), false).value_or(FileEntry()).isFolder);
                     }}),
        withEffects({"getsize", "path", "A file's size in bytes.", "",
                     [](Call &call) { return sizeValue(existingEntry(pathOf(call[0]), true).size); }}),
    });
    module.hasEffects = true;
}

void defineOs(StandardModule &module) {
    module.addPerRun("environ", []() -> Value { return make<Dict>(); });
    module.add("path", pythonModule("os.path"));
    for (const auto &[name, text] : {std::pair{"sep", "/"},
                                     {"linesep", "\n"},
                                     {"pathsep", ":"},
                                     {"curdir", "."},
                                     {"pardir", ".."},
                                     {"name", "posix"}}) {
        module.add(name, Value::string(text));
    }
    for (const std::string_view name : wordsOf("system popen fork execv execvp spawnl startfile")) {
        module.addFunctions(
            {withEffects({name, "*arguments, **keywords",
                          "Starts another program, which Stagelight never does.", "", refuseProcess})});
    }
    const auto removeFile = [](Call &call) { return removeEntry(pathOf(call[0]), false); };
    module.addFunctions({
        withEffects({"getenv", "key, default?", "A variable that the program has set, or a default.", "",
                     [](Call &call) {
                         return invoke("get", {attributeOf(pythonModule("os"), "environ"), call[0],
                                               call.valueOr(1, Value::none())});
                     }}),
        {"getcwd", "", "The working folder.", "", [](Call &) { return pathValue(absolutePath(".")); }},
        {"fspath", "path", "A path as a string.", "", [](Call &call) { return pathValue(pathOf(call[0])); }},
        withEffects({"listdir", "path?", "The names in a folder.", "",
                     [](Call &call) {
                         std::vector<Value> names;
                         for (const FileEntry &entry :
                              entriesIn(call.given(0) ? pathOf(call[0]) : ".", true)) {
                             names.push_back(pathValue(baseName(entry.path)));
                         }
                         return makeList(std::move(names));
                     }}),
        withEffects({"walk", "top, topdown?", "Each folder under one, with its folders and files.", "",
                     [](Call &call) -> Value {
                         refuseArguments(call, {1});
                         std::vector<Value> levels;
                         if (entryAt(pathOf(call[0]), true).value_or(FileEntry()).isFolder) {
                             walkFolder(pathOf(call[0]), levels);
                         }
                         return iterate(makeList(std::move(levels)));
                     }}),
        withEffects({"makedirs", "name, mode?, exist_ok?", "Makes a folder and any that it is in.", "",
                     [](Call &call) { return makeFolders(pathOf(call[0]), flagOr(call, 2, false)); }}),
        withEffects({"mkdir", "path, mode?", "Makes a folder.", "",
                     [](Call &call) {
                         if (!entryAt(std::string(folderName(absolutePath(pathOf(call[0])))), false)) {
                             failOnFile(FileCause::NotFound, pathOf(call[0]));
                         }
                         return makeFolders(pathOf(call[0]), false);
                     }}),
        withEffects({"remove", "path", "Deletes a file.", "", removeFile}),
        withEffects({"unlink", "path", "Deletes a file.", "", removeFile}),
        withEffects({"rmdir", "path", "Deletes an empty folder.", "",
                     [](Call &call) {
                         if (!entriesIn(pathOf(call[0]), false).empty()) {
                             failOnFile(FileCause::NotEmpty, pathOf(call[0]));
                         }
                         return removeEntry(pathOf(call[0]), true);
                     }}),
        withEffects({"rename", "src, dst", "Moves a file or folder.", "", renameEntry}),
        withEffects({"replace", "src, dst", "Moves a file or folder.", "", renameEntry}),
    });
}

void defineShutil(StandardModule &module) {
    module.hasEffects = true;
    module.addFunctions(
        {withEffects({"rmtree", "path, ignore_errors?", "Deletes a folder with all that is in it.",
                      "shutil.rmtree('out', ignore_errors=True)", [](Call &call) {
                          const bool isSkipped =
                              flagOr(call, 1, false) &&
                              !entryAt(pathOf(call[0]), false).value_or(FileEntry()).isFolder;
                          return isSkipped ? Value::none() : removeEntry(pathOf(call[0]), true);
                      }})});
}

void defineGlob(StandardModule &module) {
    module.hasEffects = true;
    module.addFunctions(
        {withEffects({"glob", "pathname, *, root_dir?, recursive?", "The paths that match a pattern.",
                      "glob.glob('out/part-*')", matchingPaths})});
}

void defineTempfile(StandardModule &module) {
    module.hasEffects = true;
    module.addFunctions({
        withEffects(
            {"mkdtemp", "suffix?, prefix?, dir?", "Makes a new temporary folder.", "", makeTemporaryFolder}),
        {"gettempdir", "", "The folder for temporary files.", "",
         [](Call &) { return pathValue(normalPath(temporaryFolder())); }},
    });
}

} // namespace stagelight::py
