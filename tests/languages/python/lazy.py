lazy import json
lazy from os import path

def load():
    return json
