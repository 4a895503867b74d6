#include "engine/pipeline/Imports.h"

#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Layout.h"
#include "engine/pipeline/Lines.h"
#include "engine/pipeline/Naming.h"
#include "engine/pipeline/NewProgram.h"
#include "engine/syntax/Walk.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::pipeline {
namespace {

bool isScalaProgram(const Program &program) {
    return program.spelling.language == SourceLanguage::Scala;
}

std::string sqlPackage(const Program &program) {
    return isScalaProgram(program) ? "org.apache.spark.sql" : "pyspark.sql";
}

/// What the imports above `near` call `module.name`; empty if none of them brings it.
std::string importedAs(const Program &program, const ast::Body &body, std::uint32_t near,
                       const std::string &module, std::string_view name) {
    std::string found;
    for (const ast::Statement &statement : body) {
        if (statement.span.begin > near) {
            break;
        }
        if (const auto *import = statement.as<ast::Import>()) {
            for (const ast::ImportedName &each : import->names) {
                if (import->module.empty() ? each.name == fmt::format("{}.{}", module, name)
                                           : import->module == module && each.name == name) {
                    found = each.alias.empty() ? each.name : each.alias;
                } else if (import->module == module && each.name == "*" && !program.names.isWritten(name) &&
                           name != "functions") {
                    found = name;
                }
            }
        } else if (statement.span.contains(near)) {
            forEachBody(statement, [&](const ast::Body &inner) {
                const std::string own = importedAs(program, inner, near, module, name);
                found = own.empty() ? found : own;
            });
        }
    }
    return found;
}

std::string importedAs(const Program &program, std::uint32_t near, const std::string &module,
                       std::string_view name) {
    return importedAs(program, program.body, near, module, name);
}

/// Applies an edit above `near`, which moves along.
void addImport(Draft &draft, std::uint32_t &near, const std::string &code) {
    const std::size_t before = draft.program().source.text().size();
    declareAtTop(draft, code);
    near += static_cast<std::uint32_t>(draft.program().source.text().size() - before);
}

std::string importedClass(Draft &draft, std::uint32_t &near, const std::string &module,
                          std::string_view name) {
    if (std::string known = importedAs(draft.program(), near, module, name); !known.empty()) {
        return known;
    }
    addImport(draft, near, fmt::format(fmt::runtime(draft.program().spelling.import), module, name));
    return std::string(name);
}

std::string importedFunction(Draft &draft, std::uint32_t &near, std::string_view name) {
    const Program &program = draft.program();
    const std::string functions = sqlPackage(program) + ".functions";
    if (std::string known = importedAs(program, near, functions, name); !known.empty()) {
        return known;
    }
    std::string prefix = importedAs(program, near, sqlPackage(program), "functions");
    if (prefix.empty() && !isScalaProgram(program)) {
        prefix = freshName(program, "F");
        addImport(draft, near, "from pyspark.sql import functions as " + prefix);
    } else if (prefix.empty() && program.names.isWritten(name)) {
        prefix = functions;
    } else if (prefix.empty()) {
        addImport(draft, near, "import " + functions + "._");
        return std::string(name);
    }
    return fmt::format("{}.{}", prefix, name);
}

std::string importedWindow(Draft &draft, std::uint32_t &near) {
    const Program &program = draft.program();
    const std::string known = importedAs(program, near, "pyspark.sql.window", "Window");
    return known.empty()
               ? importedClass(draft, near,
                               sqlPackage(program) + (isScalaProgram(program) ? ".expressions" : ""),
                               "Window")
               : known;
}

/// The `main` of a Scala object, or else the object itself.
const ast::Statement *entryOf(const Program &program) {
    const ast::Statement *entry = nullptr;
    for (const ast::Statement &statement : program.body) {
        const auto *object = statement.as<ast::ClassDefinition>();
        if (!object || object->kind != ast::ClassDefinition::Kind::Object || !opensBody(program, statement)) {
            continue;
        }
        for (const ast::Statement &member : object->body) {
            if (const auto *function = member.as<ast::FunctionDefinition>();
                function && function->name == "main" && opensBody(program, member)) {
                return &member;
            }
        }
        const bool isApp = std::ranges::any_of(
            object->bases, [](const ast::Argument &base) { return lastName(*base.value) == "App"; });
        const bool isAlone = std::ranges::all_of(program.body, [](const ast::Statement &other) {
            return other.as<ast::Import>() || other.as<ast::ClassDefinition>() || other.as<ast::Pass>();
        });
        entry = isApp || (isAlone && !entry) ? &statement : entry;
    }
    return entry;
}

/// Puts code at the start of a Scala body in braces.
Edits insertFirst(const Program &program, const ast::Statement &owner, const std::string &code) {
    const std::uint32_t brace = owner.header.end;
    const std::uint32_t next = skip(program, brace, blanks);
    const bool endsLine = endsCode(program, next);
    const std::string lines = '\n' + std::string(program.spelling.indent) + code;
    const std::uint32_t end = lineAt(program, brace).end;
    const std::string rest = endsLine ? ""
                             : program.source.text()[next] == '}'
                                 ? "\n"
                                 : '\n' + std::string(program.spelling.indent);
    return {{.span = endsLine ? Span{end, end} : Span{brace, next},
             .replacement = fitted(program, owner.span.begin, lines + rest)}};
}

Edits besideHome(const Draft &draft, const ast::Statement &statement, const std::string &code) {
    return isSetUp(draft.program(), statement) ? insertAfter(draft.program(), statement, code)
                                               : insertBefore(draft.program(), statement, code);
}

} // namespace

void declareAtTop(Draft &draft, const std::string &code) {
    const Program &program = draft.program();
    const auto isPreamble = [](const ast::Statement &statement) {
        const auto *bare = statement.as<ast::ExpressionStatement>();
        return statement.as<ast::Import>() || (bare && bare->value->as<ast::StringLiteral>()) ||
               (bare && lastName(*bare->value) == "init"); // findspark's, which makes pyspark importable
    };
    const auto first = std::ranges::find_if_not(program.body, isPreamble);
    if (program.body.empty()) {
        draft.apply(appendLines(program, code + "\n"));
    } else if (first == program.body.begin()) {
        draft.apply(insertBefore(program, *first, code + lineEnd(program)));
    } else {
        const bool isImport = code.starts_with("import") || code.starts_with("from");
        draft.apply(insertAfter(program, *(first - 1), (isImport ? "" : lineEnd(program)) + code));
    }
}

std::string withImports(Draft &draft, std::uint32_t near, std::string_view pattern) {
    const std::vector<Token> tokens = draft.program().spelling.tokenize(pattern);
    const auto word = [&](std::size_t i) {
        return pattern.substr(tokens[i].span.begin, tokens[i].span.size());
    };
    std::string code;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (word(i) == "F" || word(i) == "Window") {
            code += pattern.substr(copied, tokens[i].span.begin - copied);
            code +=
                word(i) == "F" ? importedFunction(draft, near, word(i += 2)) : importedWindow(draft, near);
            copied = tokens[i].span.end;
        }
    }
    return code.append(pattern.substr(copied));
}

void ensureHome(Draft &draft) {
    if (draft.pipeline().home) {
        return;
    }
    const ast::Statement *entry = entryOf(draft.program());
    if (!entry) {
        draft.apply(appendLines(draft.program(), newProgramText(draft.program().spelling.language)));
        return;
    }
    if (const auto *object = entry->as<ast::ClassDefinition>(); object && object->bases.empty()) {
        draft.apply(insertFirst(draft.program(), *entry, "def main(args: Array[String]): Unit = {}"));
        entry = entryOf(draft.program());
    }
    std::uint32_t near = entry->span.begin;
    const std::string context = importedClass(draft, near, "org.apache.spark", "SparkContext");
    const Program &program = draft.program();
    draft.apply(insertFirst(program, *entryOf(program),
                            program.spelling.assignment("sc", context + ".getOrCreate()")));
}

std::string ensureSession(Draft &draft) {
    ensureHome(draft);
    if (draft.pipeline().home->session.empty()) {
        std::uint32_t near = draft.pipeline().home->place.statement->span.begin;
        const std::string type = importedClass(draft, near, sqlPackage(draft.program()), "SparkSession");
        const Program &program = draft.program();
        const std::string code =
            program.spelling.assignment(freshName(program, "spark"), type + ".builder.getOrCreate()");
        draft.apply(besideHome(draft, *draft.pipeline().home->place.statement, code));
    }
    return draft.pipeline().home->session;
}

void ensureImplicits(Draft &draft) {
    const std::string session = ensureSession(draft);
    const Program &program = draft.program();
    // A shell that has the session ready has its implicits too.
    if (!isScalaProgram(program) || !program.names.isWritten(session)) {
        return;
    }
    const Pipeline::Home &home = *draft.pipeline().home;
    const std::uint32_t end = home.place.body->back().span.end - 1;
    if (importedAs(program, end, session + ".implicits", "toDF").empty()) {
        draft.apply(besideHome(draft, home.sessionMade ? *home.sessionMade : *home.place.statement,
                               "import " + session + ".implicits._"));
    }
}

} // namespace stagelight::pipeline
