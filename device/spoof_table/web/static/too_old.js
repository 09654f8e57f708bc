// Any browser can run this. One that cannot run the other scripts is told so.
addEventListener("error", function (event) {
  if (/SyntaxError|ReferenceError|not a function/.test(event.message)) document.getElementById("too-old").hidden = false;
});
