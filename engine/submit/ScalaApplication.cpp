#include "engine/submit/ScalaApplication.h"

#include "engine/pipeline/Spelling.h"
#include "engine/submit/Refusal.h"
#include "engine/syntax/LineScanner.h"
#include "engine/syntax/TextEdit.h"
#include "engine/syntax/Walk.h"

#include <algorithm>
#include <set>

namespace stagelight::submit {
namespace {

/// All on one line, which the script's first line then goes on with.
constexpr std::string_view scriptOpening =
    "object StagelightScript extends Serializable { "
    "@transient lazy val spark = org.apache.spark.sql.SparkSession.builder().getOrCreate(); "
    "def sc = spark.sparkContext; "
    "def stagelight_value(value: Any): Unit = if (!value.isInstanceOf[scala.runtime.BoxedUnit]) "
    "println(value); "
    "def display(value: Any): Unit = value match { "
    "case table: org.apache.spark.sql.Dataset[_] => table.show(1000, false); case other => println(other) }; "
    "def stagelight_sql(statements: String*): Unit = "
    "statements.map(spark.sql(_)).lastOption.filter(_.columns.nonEmpty).foreach(display); "
    "def main(args: Array[String]): Unit = { "
    "import spark.implicits._, spark.sql, org.apache.spark.sql.functions._; locally { ";

using Names = std::set<std::string, std::less<>>;

void addBoundNames(const ast::Expression &pattern, Names &names) {
    if (const auto *name = pattern.as<ast::Name>(); name != nullptr && name->name != "_") {
        names.insert(name->name);
    } else if (const auto *extractor = pattern.as<ast::Call>()) {
        for (const ast::Argument &argument : extractor->arguments) {
            addBoundNames(*argument.value, names);
        }
    } else {
        forEachChild(pattern, [&](const ast::Expression &part) { addBoundNames(part, names); });
    }
}

Names namesDeclaredBy(const ast::Statement &statement) {
    Names names;
    if (const auto *value = statement.as<ast::Assignment>();
        value != nullptr && value->declaration != ast::Declaration::None) {
        for (const ast::ExpressionPtr &target : value->targets) {
            addBoundNames(*target, names);
        }
    } else if (const auto *function = statement.as<ast::FunctionDefinition>()) {
        names.insert(function->name);
    } else if (const auto *alias = statement.as<ast::TypeAlias>()) {
        names.insert(alias->name);
    }
    return names;
}

class ScalaSource {
public:
    explicit ScalaSource(std::string_view program)
        : text(withoutByteOrderMark(program)), parsed(scala().parse(text)), tokens(scala().tokenize(text)) {
        std::erase_if(tokens, [](const Token &token) { return token.kind == Token::Kind::Comment; });
    }

    ScalaApplication convert() const {
        refuseScalding();
        const std::string entry = entryObject();
        const bool hasStatements = std::ranges::any_of(parsed.program, [](const ast::Statement &statement) {
            return statement.as<ast::ExpressionStatement>() != nullptr;
        });
        if (!entry.empty() && !hasStatements &&
            std::ranges::all_of(parsed.program, [](const ast::Statement &statement) {
                return namesDeclaredBy(statement).empty();
            })) {
            return {{std::string(text)}, packagePrefix() + entry};
        }
        return wrapScript(hasStatements ? "" : entryCall(entry));
    }

private:
    static const pipeline::Spelling &scala() { return pipeline::spellingOf(SourceLanguage::Scala); }

    std::string_view word(std::size_t index) const {
        return index < tokens.size() ? text.substr(tokens[index].span.begin, tokens[index].span.size()) : "";
    }

    void refuseScalding() const {
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            if (word(index) == "TypedPipe" || word(index) == "scalding") {
                throw Refusal(tokens[index].span, "this program uses Scalding, which is no part of Spark");
            }
        }
    }

    /// Found among the tokens, so that Scala which Stagelight cannot parse has one too.
    std::string entryObject() const {
        std::string_view object;
        int depth = 0;
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            const std::string_view here = word(index);
            depth += here == "{" ? 1 : here == "}" ? -1 : 0;
            if (depth == 0 && (here == "object" || here == "class" || here == "trait" || here == "def")) {
                object = here == "object" ? word(index + 1) : "";
            }
            const bool isEntry = depth == 0
                                     ? (here == "extends" || here == "with") && word(index + 1) == "App"
                                     : depth == 1 && here == "def" && word(index + 1) == "main";
            if (isEntry && !object.empty()) {
                return std::string(object);
            }
        }
        return {};
    }

    std::string packagePrefix() const {
        std::string prefix;
        for (std::size_t index = 0; word(index) == "package"; index += word(index) == ";" ? 1 : 0) {
            do {
                prefix.append(word(index + 1)) += '.';
                index += 2;
            } while (word(index) == ".");
        }
        return prefix;
    }

    /// For a script that only defines things.
    std::string entryCall(const std::string &entry) const {
        if (!entry.empty()) {
            return entry + ".main(args)";
        }
        for (const ast::Statement &statement : parsed.program) {
            if (const auto *function = statement.as<ast::FunctionDefinition>();
                function != nullptr && function->name == "main") {
                return function->parameters.empty() ? "main" : "main(args)";
            }
        }
        return {};
    }

    bool mentions(const ast::Statement &statement, Names names) const {
        if (const auto *definition = statement.as<ast::ClassDefinition>()) {
            for (const ast::Parameter &parameter : definition->parameters) {
                names.erase(parameter.name);
            }
        }
        const auto first = std::ranges::lower_bound(tokens, statement.span.begin, {},
                                                    [](const Token &token) { return token.span.begin; });
        for (std::size_t index = first - tokens.begin();
             index < tokens.size() && tokens[index].span.end <= statement.span.end; ++index) {
            if (names.contains(word(index)) && word(index - 1) != ".") {
                return true;
            }
        }
        return false;
    }

    /// The classes and imports that need nothing of the script's own.
    std::set<const ast::Statement *> freeStanding() const {
        Names local{"sc", "spark", "args"};
        std::set<const ast::Statement *> free;
        for (const ast::Statement &statement : parsed.program) {
            local.merge(namesDeclaredBy(statement));
            const auto *definition = statement.as<ast::ClassDefinition>();
            if (statement.as<ast::Import>() != nullptr ||
                (definition != nullptr && !definition->isImplicit)) {
                free.insert(&statement);
            }
        }
        // One class that stays in the script may keep others there.
        while (std::erase_if(free, [&](const ast::Statement *statement) {
                   const auto *definition = statement->as<ast::ClassDefinition>();
                   const auto *import = statement->as<ast::Import>();
                   const bool stays = import != nullptr
                                          ? local.contains(import->module.substr(0, import->module.find('.')))
                                          : mentions(*statement, local);
                   if (stays && definition != nullptr) {
                       local.insert(definition->name);
                   }
                   return stays;
               }) > 0) {
        }
        return free;
    }

    TextEdit blanking(Span span) const {
        std::string blank(text.substr(span.begin, span.size()));
        std::ranges::replace_if(
            blank, [](char character) { return character != '\n' && character != '\r'; }, ' ');
        return {span, blank};
    }

    ScalaApplication wrapScript(const std::string &lastStatement) const {
        const std::set<const ast::Statement *> free = freeStanding();
        std::vector<TextEdit> bodyEdits;
        std::vector<TextEdit> classEdits;
        Names inBlock;
        std::size_t blocks = 0;
        for (const ast::Statement &statement : parsed.program) {
            const bool isPackage = statement.as<ast::Pass>() != nullptr;
            if (!free.contains(&statement)) {
                classEdits.push_back(blanking(statement.span));
            }
            if (isPackage || (free.contains(&statement) && statement.as<ast::Import>() == nullptr)) {
                bodyEdits.push_back(blanking(statement.span));
            }
            // The shell lets a name be declared again, which compiled code allows only in an inner block.
            Names declared = namesDeclaredBy(statement);
            if (std::ranges::any_of(declared,
                                    [&](const std::string &name) { return inBlock.contains(name); })) {
                bodyEdits.push_back({{statement.span.begin, statement.span.begin}, "locally { "});
                inBlock.clear();
                ++blocks;
            }
            inBlock.merge(declared);
        }
        std::string body(text);
        applyEdits(body, std::move(bodyEdits));
        ScalaApplication application{.mainClass = "StagelightScript"};
        application.sources.push_back(std::string(scriptOpening) + body + '\n' + lastStatement + "\n()" +
                                      std::string(blocks + 3, '}') + '\n');
        if (!free.empty()) {
            applyEdits(application.sources.emplace_back(text), std::move(classEdits));
        }
        return application;
    }

    std::string_view text;
    ParseResult parsed;
    std::vector<Token> tokens;
};

} // namespace

ScalaApplication scalaApplication(std::string_view text) {
    return ScalaSource(text).convert();
}

} // namespace stagelight::submit
