// Pulls mentions and hashtags out of posts with regular expressions and prints from the tasks.
// order: any
import scala.io.{Codec, Source}
import scala.util.matching.Regex

implicit val codec: Codec = Codec.UTF8
val posts = sc.parallelize(Source.fromFile("data/co_posts.json").getLines().toList, 3)

val author: Regex = """"name": "(\w+)"""".r.unanchored
val text = new Regex("\"text\": \"([^\"]*)\"")

val messages = posts.flatMap { line =>
  for {
    name <- line match { case author(n) => Some(n); case _ => None }
    m <- text.findFirstMatchIn(line)
  } yield (name, m.group(1))
}

val mentions = messages.flatMapValues(t => "@(\\w+)".r.findAllMatchIn(t).map(_.group(1)))
mentions.foreach { case (from, to) => println(s"$from mentions $to") }

val tags = messages.values.flatMap(_.split(" ")).filter(_.startsWith("#")).map(_.drop(1).toLowerCase)
tags.map((_, 1)).reduceByKey(_ + _).foreachPartition { it =>
  it.foreach(t => println(s"#${t._1} used ${t._2} time${if (t._2 > 1) "s" else ""}"))
}

println("Anonymous: " + "@\\w+".r.replaceAllIn(messages.lookup("pike").head, "@someone"))
