// Turns exam scores into grades with a sealed trait and collects the rows it cannot read.
import org.apache.spark.{SparkConf, SparkContext}
import scala.jdk.CollectionConverters._

sealed trait Grade
case object Distinction extends Grade
case object Pass extends Grade
case class Resit(missing: Int) extends Grade

object GradeReport {
  def grade(score: Int): Grade = {
    if (score >= 80) return Distinction
    if (score >= 55) return Pass
    Resit(55 - score)
  }

  def toInt(s: String): Option[Int] =
    try {
      Some(s.trim.toInt)
    } catch {
      case _: NumberFormatException => None
    }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("Grades").setMaster("local[2]"))
    val unread = sc.collectionAccumulator[String]("unread")

    val graded = sc.textFile("data/co_grades.csv").flatMap { line =>
      val cols = line.split(",")
      val score = toInt(cols.last)
      if (score.isEmpty) unread.add(line)
      score.map(s => (cols(0), (cols(1), grade(s))))
    }.cache()

    println(graded.count() + " scores; unread: " + unread.value.asScala.toList.sorted)

    graded.groupByKey().sortByKey().collect().foreach { case (student, results) =>
      val line = new StringBuilder(student.padTo(6, '.'))
      results.toSeq.sortBy(_._1).foreach {
        case (course, Resit(n)) => line.append(s" $course(-$n)")
        case (course, Distinction) => line ++= " " + course.toUpperCase
        case (course, _) => line.append(' ').append(course)
      }
      println(line.toString)
    }
    println("Distinctions: " + graded.filter(_._2._2 == Distinction).count())
    sc.stop()
  }
}
