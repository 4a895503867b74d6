#include "engine/host/Paths.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Streams.h"
#include "engine/library/python/modules/Modules.h"

/// `pathlib.Path`, as a thin layer over `os` and `open`.
namespace stagelight::py {
namespace {

const Type &pathType();

/// Holds its text, without empty or "." parts.
class PathObject final : public Holder<PathObject, 1> {
public:
    const Type *type() const override { return &pathType(); }
    bool equals(const Value &other) const override {
        return exactly<PathObject>(other, pathType()) &&
               stagelight::equals(held[0], other.as<PathObject>().held[0]);
    }
    std::optional<std::uint64_t> keyHash() const override { return stagelight::keyHash(held[0]); }
    std::optional<std::string> repr() const override { return "PosixPath(" + py::repr(held[0]) + ")"; }
};

Value osPathCall(std::string_view function, std::span<const Value> arguments) {
    return callValue(attributeOf(pythonModule("os.path"), function), {.positional = arguments});
}

Value osPathCall(std::string_view function, const Value &path) {
    return osPathCall(function, {&path, 1});
}

Value pathFrom(std::span<const Value> pieces) {
    const std::string joined = pieces.empty() ? "" : str(osPathCall("join", pieces));
    std::string text = joined.starts_with('/') ? "/" : "";
    for (const std::string &part : splitPath(joined)) {
        text += part == "." ? "" : text.empty() || text == "/" ? part : "/" + part;
    }
    return PathObject::of({Value::string(text.empty() ? "." : text)});
}

Value pathText(Call &call) {
    return call.self<PathObject>().held[0];
}

Value pathName(Call &call) {
    return pathOf(call[0]) == "." ? Value::string("") : osPathCall("basename", call[0]);
}

Value resolvedPath(Call &call) {
    return pathFrom(std::array{osPathCall("abspath", call[0])});
}

/// Arguments 1 and 2 are the encoding and what to do about errors, or 2 and 3 when writing.
Value useWholeFile(const Call &call, bool writes) {
    const std::size_t first = writes ? 2 : 1;
    const Value file =
        callWith(python().builtin("open"), call[0], Value::string(writes ? "w" : "r"), Value::integer(-1),
                 call.valueOr(first, Value::none()), call.valueOr(first + 1, Value::none()));
    Value result = writes ? invoke("write", {file, call[1]}) : invoke("read", {file});
    invoke("close", {file});
    return result;
}

Value pathsWithin(const Value &folder, const Value &names) {
    std::vector<Value> paths;
    forEach(names, [&](const Value &name) { paths.push_back(pathFrom(std::array{folder, name})); });
    return iterate(makeList(std::move(paths)));
}

Value makePathFolder(Call &call) {
    const bool isThere = flagOr(call, 3, false) && truth(osPathCall("isdir", call[0]));
    return isThere ? Value::none()
                   : invoke(flagOr(call, 2, false) ? "makedirs" : "mkdir", {pythonModule("os"), call[0]});
}

std::optional<std::partial_ordering> orderOfPaths(const Value &left, const Value &right) {
    if (!exactly<PathObject>(right, pathType())) {
        return std::nullopt;
    }
    return splitPath(pathOf(left)) <=> splitPath(pathOf(right));
}

const Type &pathType() {
    static const Type &type = withOrder<orderOfPaths>(builtinType({
        .name = "pathlib.PosixPath",
        .constructor = withEffects({"Path", "*parts", "The path of a file or folder.", "Path('data') / 'words.txt'", [](Call &call) { return pathFrom(call.rest); }}),
        .methods = {
            property("name", "Its last part.", pathName),
            property("stem", "Its last part without the extension.", [](Call &call) { return Value(itemsOf(osPathCall("splitext", pathName(call)))[0]); }),
            property("suffix", "Its extension.", [](Call &call) { return Value(itemsOf(osPathCall("splitext", pathName(call)))[1]); }),
            property("parent", "The folder that it is in.", [](Call &call) { return pathFrom(std::array{osPathCall("dirname", call[0])}); }),
            {"resolve", "", "The path from the root.", "", resolvedPath},
            {"absolute", "", "The path from the root.", "", [](Call &call) { return pathFrom(std::array{osPathCall("abspath", Value::string(".")), call[0]}); }},
            {"as_posix", "", "The path as a string.", "", pathText},
            {"joinpath", "*parts", "The path with more parts.", "", [](Call &call) { return pathFrom(collect(add(makeTuple(call[0]), Tuple::of(call.rest)))); }},
            staticMethod({"cwd", "", "The working folder.", "", [](Call &) { return invoke("resolve", {pathFrom({})}); }}),
            withEffects({"exists", "", "Whether there is a file or folder.", "", [](Call &call) { return osPathCall("exists", call[0]); }}),
            withEffects({"is_file", "", "Whether there is a file.", "", [](Call &call) { return osPathCall("isfile", call[0]); }}),
            withEffects({"is_dir", "", "Whether there is a folder.", "", [](Call &call) { return osPathCall("isdir", call[0]); }}),
            withEffects({"open", "*arguments, **options", "Opens the file.", "", [](Call &call) { return callWithFirst(python().builtin("open"), call[0], {call.rest, call.keywords}); }}),
            withEffects({"read_text", "encoding?, errors?", "All of the file's text.", "", [](Call &call) { return useWholeFile(call, false); }}),
            withEffects({"write_text", "data, encoding?, errors?", "Replaces the file's text.", "", [](Call &call) { return useWholeFile(call, true); }}),
            withEffects({"mkdir", "mode?, parents?, exist_ok?", "Makes the folder.", "", makePathFolder}),
            withEffects({"iterdir", "", "What is in the folder.", "", [](Call &call) { return pathsWithin(call[0], invoke("listdir", {pythonModule("os"), call[0]})); }}),
            withEffects({"glob", "pattern", "What is in the folder and matches a pattern.", "", [](Call &call) {
                 const std::array recursive{Keyword{Value::string("recursive"), Value::boolean(true)}};
                 return pathsWithin(pathFrom({}), callValue(attributeOf(pythonModule("glob"), "glob"), {std::array{pathFrom(std::array{call[0], call[1]})}, recursive}));
             }}),
            special("__truediv__", "part", [](Call &call) { return pathFrom(std::array{call[0], call[1]}); }),
            special("__rtruediv__", "folder", [](Call &call) { return pathFrom(std::array{call[1], call[0]}); }),
            special("__fspath__", "", pathText),
            special("__str__", "", pathText),
        },
        .lacking = "anchor as_uri chmod drive expanduser home is_absolute is_relative_to is_symlink match parents parts read_bytes relative_to rename replace "
                   "rglob rmdir root samefile stat suffixes touch unlink walk with_name with_stem with_suffix write_bytes",
    }));
    return type;
}

} // namespace

void definePathlib(StandardModule &module) {
    module.hasEffects = true;
    module.add("Path", Value(pathType()));
}

} // namespace stagelight::py
