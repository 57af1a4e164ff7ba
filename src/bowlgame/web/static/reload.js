// For a TV that cannot run the board's modules.
setTimeout(function () {
  location.reload();
}, 3000);
