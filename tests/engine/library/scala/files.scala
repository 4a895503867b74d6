// Writing and reading files, with their encodings.
import java.io.{BufferedWriter, File, FileNotFoundException, FileWriter, PrintWriter}
import java.nio.charset.CodingErrorAction
import scala.io.{Codec, Source}
import scala.util.Try

val folder = new File("notes")
println(s"${folder.exists} ${folder.mkdirs()} ${folder.isDirectory}")
val writer = new PrintWriter(new File(folder, "rhyme.txt"))
writer.println("Rain, rain,")
writer.write("go away\r\n")
writer.close()
val more = new BufferedWriter(new FileWriter("notes/rhyme.txt", true))
more.write("café")
more.close()

val source = Source.fromFile("notes/rhyme.txt", "UTF-8")
try println(source.getLines().zipWithIndex.toList) finally source.close()
println(Source.fromFile("notes/rhyme.txt", "ISO-8859-1").getLines.drop(2).next())
println(Try(Source.fromFile("notes/rhyme.txt", "US-ASCII").mkString))
def lenient(): String = {
  implicit val codec: Codec = Codec("US-ASCII")
  codec.onMalformedInput(CodingErrorAction.REPLACE)
  Source.fromFile("notes/rhyme.txt").getLines().toList.last
}
println(lenient())
println(folder.listFiles.map(file => (file.getName, file.length)).toList)
try Source.fromFile("notes/missing.txt")
catch { case error: FileNotFoundException => println(error.getMessage) }
