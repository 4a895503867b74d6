// Compares hash, range and hand-written partitioners on the words of a story.
import org.apache.spark.{HashPartitioner, Partitioner, RangePartitioner}
import org.apache.spark.rdd.RDD

class InitialPartitioner extends Partitioner {
  def numPartitions = 3
  def getPartition(key: Any): Int = key match {
    case s: String if "aeiou".contains(s.charAt(0)) => 0
    case s: String if s.head <= 'm' => 1
    case _ => 2
  }
  override def equals(other: Any): Boolean = other.isInstanceOf[InitialPartitioner]
  override def hashCode: Int = numPartitions
}

def report[V](label: String, rdd: RDD[(String, V)]): Unit = {
  val sizes = rdd.mapPartitionsWithIndex { (i, it) => Iterator.single(i -> it.length) }.collect()
  println(f"$label%-10s partitioner=${rdd.partitioner.isDefined}%-5s ${sizes.mkString(" ")}")
}

val pairs = sc.textFile("data/co_story.txt").flatMap(_.split("\\W+")).filter(_.length > 4).map(w => (w.toLowerCase, 1))
report("as read", pairs)
report("hash", pairs.partitionBy(new HashPartitioner(3)))
report("range", pairs.partitionBy(new RangePartitioner(3, pairs)))

val byInitial = pairs.partitionBy(new InitialPartitioner).cache()
report("initial", byInitial)
report("mapValues", byInitial.mapValues(_ * 2))
report("map", byInitial.map(identity))
report("reduced", byInitial.reduceByKey(_ + _))
