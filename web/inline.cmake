# Puts the script and the styles in BUNDLES into the page.
file(READ src/page.html page)
file(READ "${BUNDLES}/main.css" styles)
file(READ "${BUNDLES}/main.js" script)
string(REPLACE "<!--styles-->" "<style>${styles}</style>" page "${page}")
string(REPLACE "<!--script-->" "<script>${script}</script>" page "${page}")
file(WRITE "${BUNDLES}/page.html" "${page}")
