"""The yardstick: Flask, Flask-SQLAlchemy and waitress with one commit and one small query."""

import sys

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from waitress import serve

port, path = sys.argv[1:]
app = Flask(__name__)
app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{path}"
db = SQLAlchemy(app)


class Row(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    text = db.Column(db.Text)


@app.post("/commit")
def commit():
    db.session.add(Row(text="deal"))
    db.session.commit()
    return {"saved": True}


@app.get("/health")
def query():
    return {"text": db.session.get(Row, 1).text}


with app.app_context():
    db.create_all()
    commit()
serve(app, host="127.0.0.1", port=int(port))
