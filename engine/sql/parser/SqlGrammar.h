#pragma once

#include "engine/sql/parser/SqlCursor.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plans.h"

namespace stagelight::sql {

/// Spark's SQL by recursive descent. Each function reads the construct that it is named after.
class SqlGrammar : public SqlCursor {
public:
    explicit SqlGrammar(std::string_view text, SqlArguments arguments = {})
        : SqlCursor(text), arguments(std::move(arguments)) {}

    Statement statement();
    ExprPtr selectItem();
    DataType dataType();
    Schema fieldList();

private:
    using Token = SqlToken::Kind;
    struct WindowClause {
        Exprs partitionBy;
        Exprs orderBy;
        std::optional<WindowFrame> frame;
    };
    struct Hint {
        std::string name;
        Exprs arguments;
    };

    // SqlParser.cpp
    Statement viewDefinition();
    Statement setting();
    Field field();

    // ParseQueries.cpp
    bool isAtQuery(std::size_t ahead = 0) const;
    PlanPtr query();
    PlanPtr bracketedQuery();
    PlanPtr unions();
    PlanPtr intersections();
    PlanPtr queryPrimary();
    PlanPtr organized(PlanPtr rows);
    PlanPtr select();
    std::vector<Hint> hints();
    PlanPtr grouped(PlanPtr rows, Exprs items);
    /// These two add to `keys` those that are new, and give positions in it.
    int groupingKey(Exprs &keys);
    GroupingSetList groupingElement(Exprs &keys);
    ExprPtr keyOrPosition();
    ExprPtr sortItem(ExprPtr key);
    bool isAtAlias() const;

    // ParseRelations.cpp
    PlanPtr fromClause();
    PlanPtr joins();
    std::optional<JoinType> joinKeywords();
    PlanPtr lateralView(PlanPtr rows);
    PlanPtr pivoted(PlanPtr rows);
    PlanPtr unpivoted(PlanPtr rows);
    PlanPtr relation();
    PlanPtr tableFunction();
    PlanPtr values();
    PlanPtr aliased(PlanPtr rows);
    std::string tableName();

    // ParseExpressions.cpp
    ExprPtr expression();
    Exprs expressions();
    ExprPtr conjunction();
    ExprPtr negation();
    ExprPtr predicate();
    ExprPtr isTest(ExprPtr value);
    ExprPtr inTest(ExprPtr value);
    ExprPtr operation(std::size_t level = 0);
    ExprPtr signedValue();
    ExprPtr suffixed(ExprPtr value);

    // ParsePrimaries.cpp
    ExprPtr primary();
    ExprPtr keywordPrimary();
    ExprPtr number(std::string_view sign);
    ExprPtr dateLiteral();
    ExprPtr interval();
    ExprPtr argument();
    ExprPtr bracketed();
    ExprPtr caseExpression();
    ExprPtr reference();

    // ParseCalls.cpp
    ExprPtr functionCall();
    ExprPtr callWithKeywords();
    ExprPtr windowed(ExprPtr function);
    WindowClause windowClause();
    std::int64_t frameBound();

    SqlArguments arguments;
    int argumentsTaken = 0;
    /// The positions of `name AS (`, found when a window is first used by name.
    std::multimap<std::string, std::size_t> definitions;
};

} // namespace stagelight::sql
