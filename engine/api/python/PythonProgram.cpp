#include "engine/api/Program.h"
#include "engine/api/fetching/WebModules.h"
#include "engine/api/plotting/Plotting.h"
#include "engine/api/python/DbUtils.h"
#include "engine/api/python/PySpark.h"
#include "engine/eval/Native.h"
#include "engine/eval/Unavailable.h"
#include "engine/eval/python/PythonCompiler.h"
#include "engine/host/WholeFile.h"
#include "engine/library/python/Python.h"
#include "engine/syntax/python/PythonParser.h"
#include "engine/value/Serialization.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace stagelight {
namespace {

/// A module from a file or folder beside the program. A task imports its own, as a Python worker does.
class SourceModule final : public Module {
public:
    SourceModule(std::string name, const ModuleCode &code)
        : Module(std::move(name)), globals(make<Globals>(code)) {}

    Value attribute(const Value &member) override {
        const int slot = globals->code.slotOf(member.asString());
        return slot >= 0 && globals->slots[slot].isBound() ? globals->slots[slot] : Module::attribute(member);
    }
    bool setAttribute(const Value &member, const Value &value) override {
        const int slot = globals->code.slotOf(member.asString());
        (slot >= 0 ? globals->slots[slot] : members[member]) = value;
        return true;
    }
    std::vector<std::string> memberNames() const override { return globals->code.globalNames; }
    bool isPure(std::vector<const Object *> &seen) const override {
        return std::ranges::all_of(globals->slots,
                                   [&](const Value &value) { return stagelight::isPure(value, seen); });
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) { return Runtime::current().settings.importModule(in.readText()); });
        out.writeText(name);
    }

    const Ref<Globals> globals;
};

struct ImportedModules {
    std::map<std::string, Value, std::less<>> byName;
};

class PythonProgram final : public Program {
public:
    explicit PythonProgram(const RunRequest &request)
        : path(request.path), nextOffset(static_cast<std::uint32_t>(request.text.size()) + 1) {}

    const Language &language() const override { return python(); }
    ParseResult parse(std::string_view text) const override { return parsePython(text); }
    std::unique_ptr<ModuleCode> compile(const ast::Body &statements) const override {
        return compilePython(statements, python());
    }

    void predefine(Globals &globals) const override {
        setGlobal(globals, "__name__", Value::string("__main__"));
        setGlobal(globals, "__file__", Value::string(repairUtf8(path)));
        setGlobal(globals, "display", plotting::displayFunction());
        if (globals.code.slotOf("dbutils") >= 0) {
            setGlobal(globals, "dbutils", dbUtilsModule());
        }
    }

    Value importModule(std::string_view name) override {
        for (const auto find : {pythonModule, pySparkModule, web::urllibModule, web::requestsModule,
                                plotting::plottingModule}) {
            if (Value builtIn = find(name); builtIn.isBound()) {
                return builtIn;
            }
        }
        auto &imported = Runtime::current().state<ImportedModules>().byName;
        if (const auto known = imported.find(name); known != imported.end()) {
            return known->second;
        }
        const ModuleCode *code = codeOf(std::string(name));
        if (!code) {
            return make<Unavailable>(std::string(name));
        }
        const Ref<SourceModule> module = make<SourceModule>(std::string(name), *code);
        module->isComplete = true;
        imported[module->name] = module;
        if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos) {
            importModule(name.substr(0, dot))
                .object()
                .setAttribute(Value::string(name.substr(dot + 1)), module);
        }
        setGlobal(*module->globals, "__name__", Value::string(name));
        runModule(module->globals);
        return module;
    }

    std::optional<std::string> describeImported(Span span) const override {
        for (const auto &[name, file] : files) {
            if (span.begin >= file.offset && span.begin <= file.offset + file.source.text().size()) {
                return fmt::format("{}:{}", file.source.name(),
                                   file.source.locate(span.begin - file.offset).line);
            }
        }
        return std::nullopt;
    }

private:
    struct ImportedFile {
        SourceFile source;
        std::uint32_t offset = 0;
        std::unique_ptr<ModuleCode> code;
    };

    /// A folder is a package, whether or not it has an `__init__.py`.
    std::optional<SourceFile> readModule(std::string name) const {
        std::ranges::replace(name, '.', '/');
        Files &disk = Runtime::current().settings.host.files;
        const std::filesystem::path folder = std::filesystem::path(disk.absolute(path)).parent_path();
        for (const std::string &candidate : {name + "/__init__.py", name + ".py", name}) {
            const std::optional<FileEntry> entry = disk.find((folder / candidate).generic_string());
            if (entry && entry->isFolder == (candidate == name)) {
                return SourceFile(candidate, readFileBytes(entry->real).value_or(""));
            }
        }
        return std::nullopt;
    }

    const ModuleCode *codeOf(const std::string &name) {
        const std::scoped_lock lock(mutex);
        if (!files.contains(name)) {
            std::optional<SourceFile> source = name.starts_with('.') ? std::nullopt : readModule(name);
            if (!source) {
                return nullptr;
            }
            const auto size = static_cast<std::uint32_t>(source->text().size());
            files[name] = {std::move(*source), std::exchange(nextOffset, nextOffset + size + 1)};
        }
        ImportedFile &file = files[name];
        if (!file.code) {
            ParseResult parsed = parsePython(file.source.text());
            if (parsed.error) {
                parsed.error->span = {parsed.error->span.begin + file.offset,
                                      parsed.error->span.end + file.offset};
                throw ProgramError(*parsed.error);
            }
            file.code = compilePython(parsed.program, python(), file.offset);
        }
        return file.code.get();
    }

    std::string path;
    std::mutex mutex;
    std::map<std::string, ImportedFile> files;
    std::uint32_t nextOffset; ///< Imported files' spans follow the program's own.
};

} // namespace

std::unique_ptr<Program> makePythonProgram(const RunRequest &request) {
    return std::make_unique<PythonProgram>(request);
}

} // namespace stagelight
