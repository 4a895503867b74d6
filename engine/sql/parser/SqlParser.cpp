// Statements and types.

#include "engine/sql/parser/SqlGrammar.h"
#include "engine/syntax/Characters.h"
#include "engine/value/ProgramError.h"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

namespace stagelight::sql {

Statement SqlGrammar::statement() {
    using enum Statement::Kind;
    if (isAt("CREATE")) {
        return viewDefinition();
    }
    if (accept("DROP VIEW") || accept("DROP TABLE")) {
        const bool isLenient = accept("IF EXISTS");
        return {.kind = DropView, .name = tableName(), .isLenient = isLenient};
    }
    if (accept("EXPLAIN")) {
        std::string mode = isAtAny("EXTENDED CODEGEN COST FORMATTED") ? take().text : "simple";
        return {.kind = Explain, .query = query(), .name = std::move(mode)};
    }
    if (accept("DESCRIBE") || accept("DESC")) {
        refuseAny("FUNCTION,DATABASE,SCHEMA,EXTENDED,FORMATTED,HISTORY");
        const bool isQuery = accept("QUERY") || isAt("SELECT");
        accept("TABLE");
        return {.kind = Describe, .query = isQuery ? query() : table(tableName())};
    }
    if (accept("SHOW TABLES")) {
        refuseAny("IN,FROM,LIKE");
        return {.kind = ShowTables};
    }
    if (const bool isLazy = accept("CACHE LAZY TABLE"); isLazy || accept("CACHE TABLE")) {
        Statement cache{.kind = Cache, .query = table(tableName()), .isLazy = isLazy};
        refuseAny("OPTIONS,AS,SELECT");
        return cache;
    }
    if (accept("UNCACHE TABLE")) {
        return {.kind = Uncache, .query = table(tableName())};
    }
    if (accept("SET")) {
        return setting();
    }
    refuseAny(
        "INSERT,UPDATE,DELETE,MERGE,ALTER,DROP,USE,SHOW,TRUNCATE,ANALYZE,REFRESH,LOAD,DECLARE,BEGIN,RESET,"
        "CLEAR,MSCK,ADD,EXECUTE,CALL,FROM");
    return {.query = query()};
}

Statement SqlGrammar::viewDefinition() {
    expect("CREATE");
    Statement view{.kind = Statement::Kind::CreateView, .isLenient = accept("OR REPLACE")};
    const bool isGlobal = accept("GLOBAL");
    if (!accept("TEMP VIEW") && !accept("TEMPORARY VIEW")) {
        unsupported("CREATE " + peek().text + " in SQL", "Use CREATE OR REPLACE TEMP VIEW name AS SELECT ….");
    }
    view.name = (isGlobal ? "global_temp." : "") + takeName();
    if (isAt("(") && isAtName(2) && accept("(")) {
        view.schema = fieldList();
        expect(")");
    }
    if (view.schema || isAt("USING")) {
        expect("USING");
        view.format = takeName();
        expect("OPTIONS (");
        view.options = listOf([&] {
            std::string name = isAt(Token::String) ? take().text : takeName();
            accept("=");
            return std::pair(std::move(name), take().text);
        });
        expect(")");
        return view;
    }
    const std::vector<std::string> columns = isAt("(") ? takeNameList() : std::vector<std::string>();
    refuseAny("COMMENT");
    expect("AS");
    view.query = columns.empty() ? query() : alias(query(), "", columns);
    return view;
}

Statement SqlGrammar::setting() {
    if (isAt(Token::End) || isAtAny("TIME VAR VARIABLE CATALOG -")) {
        unsupported("this form of SET in SQL");
    }
    const auto textUpTo = [&](std::string_view stop) {
        const std::uint32_t begin = peek().span.begin;
        while (!isAt(Token::End) && !isAtAny(stop)) {
            take();
        }
        return boost::trim_copy(std::string(slice(source, {begin, peek().span.begin})));
    };
    Statement set{.kind = Statement::Kind::Set, .name = textUpTo("= ;")};
    if (accept("=")) {
        set.value = textUpTo(";");
    }
    return set;
}

Field SqlGrammar::field() {
    Field made{.name = takeName()};
    accept(":");
    made.type = dataType();
    made.nullable = !accept("NOT NULL");
    if (accept("COMMENT")) {
        take();
    }
    return made;
}

Schema SqlGrammar::fieldList() {
    return listOf([&] { return field(); });
}

DataType SqlGrammar::dataType() {
    const Level level(*this);
    const auto closed = [&](DataType type) {
        expect(">");
        return type;
    };
    if (accept("ARRAY <")) {
        return closed(DataType::array(dataType()));
    }
    if (accept("MAP <")) {
        DataType key = dataType();
        expect(",");
        return closed(DataType::map(std::move(key), dataType()));
    }
    if (accept("STRUCT <")) {
        return closed(DataType::structOf(fieldList()));
    }
    if (accept("DECIMAL") || accept("DEC") || accept("NUMERIC")) {
        if (!accept("(")) {
            return DataType::decimal(10, 0);
        }
        const std::int64_t precision = takeInteger();
        const std::int64_t scale = accept(",") ? takeInteger() : 0;
        if (precision > DataType::mostDigits || scale > precision) {
            failHere("A decimal has at most 38 digits, of which the second number come after the point.");
        }
        expect(")");
        return DataType::decimal(static_cast<int>(precision), static_cast<int>(scale));
    }
    if (accept("VARCHAR (") || accept("CHAR (")) {
        takeInteger();
        expect(")");
        return DataType::String;
    }
    refuseAny("BINARY,INTERVAL,VARIANT,TIME,TIMESTAMP_NTZ");
    const Span where = peek().span;
    const std::string name = takeName();
    const std::optional<DataType> simple = simpleType(name);
    if (!simple) {
        failSql(source, where, fmt::format("Unsupported data type \"{}\".", name),
                "Usual types are STRING, INT, BIGINT, DOUBLE, BOOLEAN, DATE and TIMESTAMP.",
                "UNSUPPORTED_DATATYPE");
    }
    return *simple;
}

Statement parseStatement(std::string_view text, const SqlArguments &arguments) {
    SqlGrammar grammar(text, arguments);
    if (grammar.isAt(SqlToken::Kind::End)) {
        failSql(text, {}, "Syntax error, unexpected empty statement.", {}, "PARSE_EMPTY_STATEMENT");
    }
    Statement statement = grammar.statement();
    while (grammar.accept(";")) {
    }
    grammar.expectEnd();
    return statement;
}

std::vector<std::string_view> splitStatements(std::string_view script) {
    std::vector<std::string_view> statements;
    for (SqlCursor cursor(script); !cursor.isAt(SqlToken::Kind::End); cursor.take()) {
        Span span{cursor.peek().span.begin, cursor.peek().span.begin};
        while (!cursor.isAt(SqlToken::Kind::End) && !cursor.isAt(";")) {
            span.end = cursor.take().span.end;
        }
        if (!span.empty()) {
            statements.push_back(slice(script, span));
        }
    }
    return statements;
}

ExprPtr parseExpression(std::string_view text) {
    SqlGrammar grammar(text);
    ExprPtr expression = grammar.selectItem();
    grammar.expectEnd();
    return expression;
}

DataType parseDataType(std::string_view text) {
    SqlGrammar grammar(text);
    const bool isFieldList = grammar.isAtName(1) || grammar.isAt(":", 1);
    DataType type = isFieldList ? DataType::structOf(grammar.fieldList()) : grammar.dataType();
    grammar.expectEnd();
    return type;
}

} // namespace stagelight::sql
