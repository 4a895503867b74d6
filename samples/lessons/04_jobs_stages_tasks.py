# @lesson Jobs, stages and tasks
# An action starts a job, and shuffles cut it into stages.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Stages")

words = sc.parallelize(
    "row row row your boat row on".split(), 3)
pairs = words.map(lambda word: (word, 1))
counts = pairs.reduceByKey(
    lambda a, b: a + b, 2)
often = counts.filter(lambda p: p[1] > 1)
result = often.collect()
print(result)

# @stop after pairs, show records
# `collect` has started a job. One task can take its partition through
# `parallelize` and `map` on its own.
#
# `reduceByKey` is different. It adds up the ones for each word, but equal
# words lie in different partitions, and must first be brought together.
# That is called a shuffle.

# @stop after pairs, show code
# A stage is as much of a job as tasks can do without a shuffle.
# @ask How many stages does this job have?
# @answer {result.stages}

# @stop after pairs, show lineage
# Spark cuts the lineage at every shuffle, the thick arrow. A stage
# starts only when the one before it has finished.

# @stop after pairs, show code
# `pairs` has {pairs.partitions} partition(s), and `reduceByKey` makes
# {counts.partitions}.
# @ask How many tasks does the whole job run?
# @answer {result.tasks}

# @stop after result, show lineage
# Each stage runs one task for each of its partitions:
# {pairs.partitions} and then {counts.partitions}. `filter` added no
# task, as it shares a stage with the call before it.
#
# So an action makes a job, shuffles make stages, and partitions make tasks.
