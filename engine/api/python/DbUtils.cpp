#include "engine/api/python/DbUtils.h"

#include "engine/host/Paths.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Streams.h"
#include "engine/value/Text.h"

#include <fstream>

namespace stagelight {
namespace {

/// A path without a scheme is on the cluster's file system.
std::string dbfsPath(const Call &call, std::size_t index) {
    const std::string path(call.text(index));
    return path.find(':') != std::string::npos ? path : joinPath("dbfs:", path.substr(path.starts_with('/')));
}

std::string_view lastName(const FileEntry &entry) {
    return std::string_view(entry.path).substr(entry.path.rfind('/') + 1);
}

FileEntry existing(std::optional<FileEntry> entry, const std::string &path) {
    if (!entry) {
        py::failOnFile(FileError::Cause::NotFound, path);
    }
    return *entry;
}

/// Where a file or folder goes: into the target, if that is a folder. The folders above it are made.
std::string readyTarget(Files &files, const FileEntry &source, const Call &call) {
    if (source.isFolder && !py::flagOr(call, 2, false)) {
        fail("IllegalArgumentException", fmt::format("{} is a folder", call.text(0)), "Add recurse=True.");
    }
    std::string target = dbfsPath(call, 1);
    const std::optional<FileEntry> there = files.find(target);
    if (!source.isFolder && (target.ends_with('/') || (there && there->isFolder))) {
        target = joinPath(target, lastName(source));
    }
    const std::string absolute = files.absolute(target);
    files.makeFolder(absolute.substr(0, absolute.rfind('/') + 1));
    return target;
}

void copyEntry(Files &files, const FileEntry &source, const std::string &target) {
    if (files.absolute(target) == source.path || files.absolute(target).starts_with(source.path + '/')) {
        fail("IllegalArgumentException", fmt::format("{} cannot be copied onto or into itself", source.path));
    }
    if (!source.isFolder) {
        py::copyIntoFile(source.real, target);
        return;
    }
    const NestingGuard guard;
    files.makeFolder(target);
    for (const FileEntry &entry : files.list(source.path)) {
        Runtime::current().step();
        copyEntry(files, entry, joinPath(target, lastName(entry)));
    }
}

/// Runs `act` on the path in argument 0.
template <Value (*Act)(Files &, const std::string &, Call &)>
Value onPath(Call &call) {
    const std::string path = dbfsPath(call, 0);
    Value result;
    py::withFiles(path, [&](Files &files) { result = Act(files, path, call); });
    return result;
}

Value copyPath(Files &files, const std::string &path, Call &call) {
    const FileEntry source = existing(files.findInput(path), path);
    copyEntry(files, source, readyTarget(files, source, call));
    return Value::boolean(true);
}

Value movePath(Files &files, const std::string &path, Call &call) {
    files.rename(path, readyTarget(files, existing(files.find(path), path), call));
    return Value::boolean(true);
}

Value removePath(Files &files, const std::string &path, Call &call) {
    const std::optional<FileEntry> entry = files.find(path);
    if (entry && entry->isFolder && !py::flagOr(call, 1, false) && !files.list(path).empty()) {
        py::failOnFile(FileError::Cause::NotEmpty, path);
    }
    if (entry) {
        files.remove(path);
    }
    return Value::boolean(entry.has_value());
}

Value makePath(Files &files, const std::string &path, Call & /*call*/) {
    files.makeFolder(path);
    return Value::boolean(true);
}

Value putText(Files &files, const std::string &path, Call &call) {
    if (files.find(path) && !py::flagOr(call, 2, false)) {
        py::failOnFile(FileError::Cause::AlreadyExists, path);
    }
    py::writeFile(path, call.text(1));
    Runtime::current().console.output(fmt::format("Wrote {} bytes.\n", call.text(1).size()));
    return Value::boolean(true);
}

Value headOfFile(Files &files, const std::string &path, Call &call) {
    const FileEntry entry = existing(files.findInput(path), path);
    if (entry.isFolder) {
        py::failOnFile(FileError::Cause::IsFolder, path);
    }
    const std::int64_t size =
        std::clamp<std::int64_t>(py::indexOr(call, 1, 65536), 0, std::int64_t(entry.size));
    checkAllocation(static_cast<double>(size));
    std::string bytes(size, '\0');
    std::ifstream(entry.real, std::ios::binary).read(bytes.data(), size);
    return Value::string(repairUtf8(bytes));
}

bool namesFolder(const Value &info) {
    return itemsOf(info)[1].asString().ends_with('/');
}

const Type &fileInfoType() {
    static const Type &defined = []() -> const Type & {
        Type &type = py::builtinType({
            .name = "FileInfo",
            .parent = &py::tupleType(),
            .methods = {{"isDir", "", "Whether it is a folder.", "",
                         [](Call &call) { return Value::boolean(namesFolder(call[0])); }},
                        {"isFile", "", "Whether it is a file.", "",
                         [](Call &call) { return Value::boolean(!namesFolder(call[0])); }}},
            .lacking = "modificationTime",
        });
        type.fields = {Value::string("path"), Value::string("name"), Value::string("size")};
        return type;
    }();
    return defined;
}

Value listPath(Files &files, const std::string &path, Call & /*call*/) {
    const FileEntry top = existing(files.findInput(path), path);
    std::vector<Value> infos;
    for (const FileEntry &entry : top.isFolder ? files.list(top.path) : std::vector{top}) {
        const std::string name = repairUtf8(lastName(entry)) + (entry.isFolder ? "/" : "");
        infos.push_back(
            Tuple::of(std::array{Value::string(top.isFolder ? joinPath(path, name) : path),
                                 Value::string(name), py::sizeValue(entry.isFolder ? 0 : entry.size)},
                      &fileInfoType()));
    }
    return makeList(std::move(infos));
}

Value defineDbUtils() {
    using py::withEffects;
    Module &fs = Module::define("dbutils.fs");
    fs.addFunctions({
        withEffects({"cp", "source, dest, recurse?", "Copies a file or a folder.", "", onPath<copyPath>}),
        withEffects({"mv", "source, dest, recurse?", "Moves a file or a folder.", "", onPath<movePath>}),
        withEffects({"rm", "dir, recurse?", "Removes a file or a folder.", "", onPath<removePath>}),
        withEffects({"ls", "dir", "What a folder holds.", "", onPath<listPath>}),
        withEffects({"mkdirs", "dir", "Makes a folder and those above it.", "", onPath<makePath>}),
        withEffects({"put", "file, contents, overwrite?", "Writes text to a file.", "", onPath<putText>}),
        withEffects({"head", "file, max_bytes?", "The start of a file, as text.", "", onPath<headOfFile>}),
    });
    Module &utilities = Module::define("dbutils");
    utilities.hasEffects = fs.hasEffects = true;
    utilities.add("fs", Value(fs));
    return Value(utilities);
}

} // namespace

Value dbUtilsModule() {
    static const Value module = defineDbUtils();
    return module;
}

} // namespace stagelight
