// Cuts click streams into sessions with a fold and reports on them.
import org.apache.spark.sql.SparkSession

object UserSessions {
  val Timeout: Int = 30 * 60

  case class Click(user: String, second: Int, page: String)

  case class Session(clicks: List[Click]) {
    lazy val duration: Int = clicks.last.second - clicks.head.second
    def bought: Boolean = clicks.exists(_.page == "checkout")
  }

  def seconds(stamp: String): Int = stamp.substring(11).split(":").map(_.toInt).reduceLeft(_ * 60 + _)
  def clock(s: Int): String = "%02d:%02d".format(s / 3600, s % 3600 / 60)

  def sessions(clicks: Iterable[Click]): List[Session] =
    clicks.toList.sortBy(_.second).foldLeft(List.empty[List[Click]]) {
      case ((current @ last :: _) :: done, click) if click.second - last.second <= Timeout => (click :: current) :: done
      case (done, click) => List(click) :: done
    }.map(c => Session(c.reverse)).reverse

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.appName("Sessions").config("spark.ui.showConsoleProgress", false).getOrCreate()
    import spark.implicits._
    val sc = spark.sparkContext

    val all = sc.textFile("data/co_clicks.csv")
      .map(_.split(","))
      .map(f => Click(user = f(0), second = seconds(f(1)), page = f(2)))
      .groupBy(_.user)
      .mapValues(sessions)
      .cache()

    for ((user, list) <- all.sortByKey().collect()) {
      val described = list.map(s => s"${clock(s.clicks.head.second)} x${s.clicks.size}${if (s.bought) "$" else ""}")
      println(s"$user  ${described.mkString(", ")}")
    }
    val flat = all.flatMap(_._2)
    println(f"mean duration ${flat.map(_.duration).mean()}%.1f s")
    println("bounces: " + flat.filter(_.clicks.lengthCompare(1) == 0).count())
    spark.stop()
  }
}
