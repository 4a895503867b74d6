def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import pickle
import time
from datetime import date, datetime, timedelta, timezone
from datetime import time as clock

day = date(2024, 2, 29)
moment = datetime(2021, 1, 3, 15, 4, 5, 60)
aware = datetime.strptime("01/Aug/1995:00:00:07 -0400", "%d/%b/%Y:%H:%M:%S %z")
values = [day, moment, aware, moment.time(), clock(9), timedelta(1.5), timedelta(seconds=-1), timedelta(), timedelta(weeks=1, milliseconds=2), datetime(2000, 1, 1), datetime.max]
print(values, *values, [hash(value) for value in values], pickle.loads(pickle.dumps(values)) == values, sep="\n")
print(day.year, day.weekday(), day.isoweekday(), moment.isocalendar(), day.toordinal(), date.fromordinal(1), day.replace(day=1), moment.replace(hour=0, tzinfo=timezone.utc), moment.date(), moment.ctime(), day.timetuple())
print(moment.strftime("%Y %y %m %d %-d %H %I %M %S %f %p %j %w %U %W %V %G %a %A %b %B %x %X %F %% é"), f"{day:%b %Y} {day}", aware.strftime("%z %Z"), moment.isoformat(), moment.isoformat(" ", "minutes"), day.isoformat())
print(day + timedelta(365), day - timedelta(hours=1), day - date(2023, 1, 1), timedelta(1) + moment, (moment - datetime(2021, 1, 1)).total_seconds(), day > date.min, sorted([moment, datetime.min]), day == datetime(2024, 2, 29))
hour = timedelta(hours=1); print(hour * 2.5, hour / 7, hour // 7, timedelta(1) / hour, timedelta(1) // hour, timedelta(minutes=70) % hour, abs(-hour), (-hour).days, (-hour).seconds, bool(timedelta()), sum([hour, hour], timedelta()))
print(aware.timestamp(), aware.astimezone(timezone.utc), aware.utcoffset(), aware.tzinfo, datetime.fromtimestamp(1e9 + 0.5, timezone.utc), datetime.utcfromtimestamp(86400), datetime.combine(day, clock(1, 2)), datetime.fromtimestamp(moment.timestamp()) == moment)
print([datetime.fromisoformat(text) for text in ("2024-03-31", "2024-03-31 18:30", "2024-03-31T18:30:01.25Z")], date.fromisoformat("2024-03-31"), clock.fromisoformat("18:30:01"))
print(datetime.strptime("3/7/99  12:05 am", "%m/%d/%y %I:%M %p"), datetime.strptime("Monday, march 4 2024 1PM", "%A, %B %d %Y %I%p"), datetime.strptime("2024060", "%Y%j"), datetime.now().year > 2000, date.today() > day)
start = time.time(); time.sleep(0.001); print(time.time() >= start, type(time.perf_counter()), time.gmtime(1e9), time.strftime("%H:%M", time.gmtime(3700)), time.strptime("2020-05", "%Y-%m").tm_yday, time.mktime(time.localtime(1e9)))
show(lambda: date(2023, 2, 29), lambda: date(2023, 13, 1), lambda: date("2023", 1, 1), lambda: clock(24), lambda: datetime.strptime("date", "%Y"), lambda: datetime.strptime("2024-01", "%Y"),
     lambda: date.fromisoformat("31/3/2024"), lambda: day < moment, lambda: aware - moment, lambda: day + 1, lambda: date.max + timedelta(1), lambda: timedelta("1"), lambda: day.hour, lambda: datetime.utcfromtimestamp(1.7e12), lambda: time.sleep(-1))
