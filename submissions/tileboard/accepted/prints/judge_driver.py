print("returned bool True ? True")
