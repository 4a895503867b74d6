// scala.io.Source with its codecs, and the basics of java.io. Everything goes through the host's files.

#include "engine/host/WholeFile.h"
#include "engine/library/Encodings.h"
#include "engine/library/Fetching.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Strings.h"
#include "engine/library/scala/Writers.h"

#include <fmt/core.h>

namespace stagelight::scalalib {
namespace {

Files &hostFiles() {
    return Runtime::current().settings.host.files;
}

[[noreturn]] void failToOpen(const std::string &path, const FileError &error) {
    using enum FileError::Cause;
    const std::string reason = error.cause == IsFolder ? "Is a directory"
                               : error.cause == Failed ? error.detail
                                                       : "No such file or directory";
    fail("java.io.FileNotFoundException", fmt::format("{} ({})", path, reason),
         error.cause == NotFound
             ? "A relative path starts from the folder " + hostFiles().workingFolder() + '.'
             : "");
}

std::string readBytes(const std::string &path) {
    try {
        const std::optional<FileEntry> entry = hostFiles().findInput(path);
        if (!entry || entry->isFolder) {
            failToOpen(path, {entry ? FileError::Cause::IsFolder : FileError::Cause::NotFound});
        }
        std::optional<std::string> bytes = readFileBytes(entry->real);
        if (!bytes) {
            failToOpen(path, {.detail = "Permission denied"});
        }
        return *std::move(bytes);
    } catch (const FileError &error) {
        failToOpen(path, error);
    }
}

Value setMalformedAction(Call &call) {
    fieldOf(call[0], "<malformed>") = call[1];
    return call[0];
}

Value makeCodec(const Value &charset) {
    static const Type &type =
        libraryType("Codec",
                    {
                        method("onMalformedInput", "action", setMalformedAction),
                        // Only encoding has unmappable characters.
                        method("onUnmappableCharacter", "action", [](Call &call) { return call[0]; }),
                        method("toString", "", [](Call &call) { return fieldOf(call[0], "name"); }),
                    },
                    "charSet decoder encoder decodingReplaceWith");
    if (&scala().typeOf(charset) == &type) {
        return charset;
    }
    if (!isKnownEncoding(textOf(charset))) {
        fail("java.nio.charset.UnsupportedCharsetException", textOf(charset),
             R"(Common ones are "UTF-8" and "ISO-8859-1".)");
    }
    return makeInstance(type,
                        {{"name", Value::string(textOf(charset))}, {"<malformed>", Value::string("REPORT")}});
}

const Type &sourceType();

/// The characters of a text, which are read once.
class TextSource final : public Iterator {
public:
    TextSource(std::string bytes, Value codec) : text(std::move(bytes)), codec(std::move(codec)) {}

    /// What has not been read. Like the JVM, it finds a wrong encoding only when it starts to read.
    std::string_view rest() {
        if (codec.isBound()) {
            const std::string action = textOf(fieldOf(codec, "<malformed>"));
            text = decodeText(text, textOf(codec), [&](std::size_t, std::size_t size) -> std::string {
                if (action == "REPORT") {
                    fail(
                        "java.nio.charset.MalformedInputException", fmt::format("Input length = {}", size),
                        fmt::format(
                            R"(The file is not in {}. Name its encoding, as in Source.fromFile(path, "ISO-8859-1").)",
                            textOf(codec)));
                }
                return action == "REPLACE" ? "\uFFFD" : "";
            });
            codec = {};
        }
        return std::string_view(text).substr(position);
    }
    Value takeRest() {
        Value all = Value::string(rest());
        position = text.size();
        return all;
    }
    /// Null at the end.
    Value takeLine() {
        const std::string_view unread = rest();
        const std::string_view line = unread.substr(0, unread.find_first_of("\r\n"));
        position = std::min(position + line.size() + (unread.substr(line.size()).starts_with("\r\n") ? 2 : 1),
                            text.size());
        return unread.empty() ? Value::none() : Value::string(line);
    }

    bool next(Value &item) override {
        if (!units) {
            units = iterateUnits(takeRest());
        }
        return units->next(item);
    }
    const Type *type() const override { return &sourceType(); }

private:
    std::string text;
    Value codec; ///< Unbound once the text is decoded.
    std::size_t position = 0;
    Ref<Iterator> units;
};

const Type &sourceType() {
    static const Type &type =
        libraryType("BufferedSource",
                    {
                        effect("getLines", "",
                               [](Call &call) {
                                   return makeScalaIterator(makeIterator([source = call[0]](Value &line) {
                                       return !(line = source.as<TextSource>().takeLine()).isNone();
                                   }));
                               }),
                        effect("readLine", "", [](Call &call) { return call.self<TextSource>().takeLine(); }),
                        effect("mkString", "*parts",
                               [](Call &call) {
                                   const Value text = call.self<TextSource>().takeRest();
                                   const Arguments parts{call.rest};
                                   return call.rest.empty() ? text
                                                            : selectMember(text, Value::string("mkString"),
                                                                           {.lists = {&parts, 1}});
                               }),
                        method("close", "", [](Call &) { return Value::unit(); }),
                    },
                    "reset bufferedReader reader lines ready", {&collectionType(Flavour::Iterator)});
    return type;
}

Value codecArgument(const Call &call) {
    return makeCodec(call.valueOr(1, call.valueOr(2, Value::string("UTF-8"))));
}

Value openSource(const std::string &path, const Call &call) {
    const Value codec = codecArgument(call);
    return make<TextSource>(readBytes(path), codec);
}

Value openUrlSource(Call &call) {
    const std::string url = textOf(call[0]);
    const Value codec = codecArgument(call);
    return make<TextSource>(url.starts_with("file:") ? readBytes(url) : fetchAsJava(url).bytes(), codec);
}

Value makeFile(const std::string &path);

std::string pathOf(const Call &call) {
    return textOf(fieldOf(call[0], "getPath"));
}

/// java.io.File answers false where the system refuses.
template <class Operation>
Value succeeds(const Operation &operation) {
    try {
        return Value::boolean(operation());
    } catch (const FileError &) {
        return Value::boolean(false);
    }
}

/// exists, isFile and isDirectory, told apart by name.
Value testFile(Call &call) {
    return succeeds([&] {
        const std::optional<FileEntry> entry = hostFiles().find(pathOf(call));
        return entry && (call.native.spec.name == "exists" ||
                         entry->isFolder == (call.native.spec.name == "isDirectory"));
    });
}

Value makeFolder(Call &call) {
    return succeeds([&] {
        const bool isNew = !hostFiles().find(pathOf(call));
        hostFiles().makeFolder(pathOf(call));
        return isNew;
    });
}

Value listFolder(Call &call) {
    try {
        std::vector<Value> entries;
        for (const FileEntry &entry : hostFiles().list(pathOf(call))) {
            const std::string name = entry.path.substr(entry.path.rfind('/') + 1);
            entries.push_back(call.native.spec.name == "list" ? Value::string(name)
                                                              : makeFile(pathOf(call) + '/' + name));
        }
        return makeScalaArray(std::move(entries));
    } catch (const FileError &) {
        return Value::none();
    }
}

Value deleteFile(Call &call) {
    return succeeds([&] {
        const std::optional<FileEntry> entry = hostFiles().find(pathOf(call));
        if (!entry || (entry->isFolder && !hostFiles().list(pathOf(call)).empty())) {
            return false;
        }
        hostFiles().remove(pathOf(call));
        return true;
    });
}

const Type &fileType() {
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "File",
            {
                effect("exists", "", testFile),
                effect("isFile", "", testFile),
                effect("isDirectory", "", testFile),
                effect("mkdirs", "", makeFolder),
                effect("list", "", listFolder),
                effect("listFiles", "", listFolder),
                effect("delete", "", deleteFile),
                effect("length", "",
                       [](Call &call) {
                           return Value::integer(static_cast<std::int64_t>(
                               hostFiles().find(pathOf(call)).value_or(FileEntry{}).size));
                       }),
                method("getName", "",
                       [](Call &call) {
                           return Value::string(pathOf(call).substr(pathOf(call).rfind('/') + 1));
                       }),
                method("getAbsolutePath", "",
                       [](Call &call) { return Value::string(hostFiles().absolute(pathOf(call))); }),
                method("toString", "", [](Call &call) { return Value::string(pathOf(call)); }),
                method("compareTo", "that",
                       [](Call &call) { return intOf(compareStrings(pathOf(call), textOf(call[1]))); }),
            },
            "getParent getParentFile createNewFile renameTo lastModified canRead canWrite toPath toURI "
            "deleteOnExit isHidden");
        addAliases(made.members, {{"mkdir", "mkdirs"}, {"getCanonicalPath", "getAbsolutePath"}});
        made.members[Value::string("separator")] = Value::string("/");
        setConstructor(
            made, "parent, child?",
            [](Call &call) { return makeFile(textOf(call[0]) + (call.has(1) ? '/' + textOf(call[1]) : "")); },
            true);
        return made;
    }();
    return type;
}

Value makeFile(const std::string &path) {
    return makeInstance(fileType(), {{"getPath", Value::string(path.size() > 1 && path.ends_with('/')
                                                                   ? path.substr(0, path.size() - 1)
                                                                   : path)}});
}

Value openWriter(Call &call) {
    if (isWriter(call[0])) {
        return call[0];
    }
    if (call.has(1) && call[1].isString() && textOf(scalaMember(call[1], "toUpperCase")) != "UTF-8") {
        unsupported("writing a file in another encoding than UTF-8");
    }
    try {
        return makeFileWriter(
            hostFiles().create(textOf(call[0]), call.has(1) && call[1].is(Kind::Bool) && call[1].asBool()));
    } catch (const FileError &error) {
        failToOpen(textOf(call[0]), error);
    }
}

Value openReader(Call &call) {
    return exactly<TextSource>(call[0]) ? call[0] : openSource(textOf(call[0]), call);
}

void addClass(Module &package, std::string_view name, Invoke open) {
    package.add(name, Value(libraryModule(std::string(name), {effect("<new>", "file, option?", open)})));
}

} // namespace

void addScalaIo(Module &package) {
    package.add("StdIn", standardInput());
    Module &source = libraryModule(
        "Source",
        {
            effect("fromFile", "name, enc?; codec?",
                   [](Call &call) { return openSource(textOf(call[0]), call); }),
            effect("fromURL", "url, enc?; codec?", openUrlSource),
            method("fromString", "s",
                   [](Call &call) -> Value { return make<TextSource>(std::string(call.text(0)), Value()); }),
        });
    source.hasEffects = true;
    package.add("Source", Value(source));
    package.add(
        "Codec",
        Value(libraryModule(
            "Codec", {
                         method("apply", "encoding", [](Call &call) { return makeCodec(call[0]); }),
                         method("UTF8", "", [](Call &) { return makeCodec(Value::string("UTF-8")); }),
                         method("ISO8859", "", [](Call &) { return makeCodec(Value::string("ISO-8859-1")); }),
                     })));
}

void addJavaIo(Module &package) {
    package.add("File", Value(fileType()));
    for (const std::string_view name : {"PrintWriter", "FileWriter", "BufferedWriter", "PrintStream",
                                        "FileOutputStream", "OutputStreamWriter"}) {
        addClass(package, name, openWriter);
    }
    for (const std::string_view name : {"FileReader", "BufferedReader"}) {
        addClass(package, name, openReader);
    }
}

// Charsets and actions are just their names.
void addCharsets(Module &package) {
    Module &actions = libraryModule("CodingErrorAction");
    for (const std::string_view action : {"REPLACE", "IGNORE", "REPORT"}) {
        actions.add(action, Value::string(action));
    }
    Module &charsets = libraryModule("StandardCharsets");
    charsets.add("UTF_8", Value::string("UTF-8"));
    charsets.add("ISO_8859_1", Value::string("ISO-8859-1"));
    charsets.add("US_ASCII", Value::string("US-ASCII"));
    package.add("CodingErrorAction", Value(actions));
    package.add("StandardCharsets", Value(charsets));
    package.add("Charset", Value(libraryModule(
                               "Charset", {method("forName", "name", [](Call &call) { return call[0]; })})));
}

} // namespace stagelight::scalalib
