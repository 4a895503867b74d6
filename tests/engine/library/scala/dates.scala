// Reading, shifting and writing dates.
import java.text.SimpleDateFormat
import java.time.{LocalDate, LocalDateTime}
import java.time.format.DateTimeFormatter
import java.time.temporal.ChronoUnit
import java.util.{Date, Locale}
import scala.util.Try

val day = LocalDate.parse("2024-01-31")
println(s"$day ${day.getDayOfWeek} ${day.getMonth} ${day.getMonthValue} ${day.plusMonths(1)} ${day.minusDays(31)} ${day.plusYears(1).getDayOfWeek.getValue} ${day.hashCode}")
println(s"${ChronoUnit.DAYS.between(day, LocalDate.of(2025, 1, 1))} ${day.isBefore(day.plusWeeks(1))} ${Try(LocalDate.parse("2023-02-29")).isFailure}")
val stamp = LocalDateTime.parse("05/03/2021 17:04:09", DateTimeFormatter.ofPattern("dd/MM/yyyy HH:mm:ss"))
println(s"$stamp ${stamp.getHour} ${stamp.plusHours(8).toLocalDate} ${LocalDateTime.parse("2020-01-01T10:15")} ${stamp.hashCode}")
println(stamp.format(DateTimeFormatter.ofPattern("EEEE d MMM yy 'at' h:mm a", Locale.US)))
val logged = new SimpleDateFormat("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH).parse("01/Aug/1995:00:00:07 -0400")
println(s"$logged ${logged.getTime} ${new SimpleDateFormat("yyyyMMdd").format(new Date(86400000L))} ${Try(new SimpleDateFormat("yyyy").parse("soon"))}")
