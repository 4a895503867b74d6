#pragma once

#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {

/// Runs PySpark programs that start with a session and two small views.
class QueryFixture : public ProgramFixture {
protected:
    QueryFixture() { request.conf["spark.sql.shuffle.partitions"] = "3"; }

    static std::string withTables(const std::string &text) {
        return R"(from pyspark.sql import SparkSession, Window, functions as F
spark = SparkSession.builder.getOrCreate()
pets = spark.createDataFrame([("Moss", 1, 4), ("Pike", 1, 9), ("Umber", 3, 2), ("Vole", None, 7), ("Wren", 4, None)],
                             "name string, house int, age int")
houses = spark.createDataFrame([(1, "Brell"), (2, "Eskby"), (3, "Brell")], "house int, town string")
pets.createOrReplaceTempView("pets")
houses.createOrReplaceTempView("houses")
)" + text + "\n";
    }

    /// The rows of a query, as Python prints a list of tuples.
    std::string rows(const std::string &query) {
        return output(
            withTables("print([tuple(r) for r in spark.sql('''" + query + "''').collect()], end='')"));
    }
};

} // namespace stagelight
