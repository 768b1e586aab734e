document.body.append("strandprof");
