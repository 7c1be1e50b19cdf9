/** The server writes times in UTC. Show them as the reader's own clock would. */

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});

for (const time of document.querySelectorAll("time"))
  time.textContent = format.format(new Date(time.dateTime));
