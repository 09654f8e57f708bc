"""A phone on the table's page, with no network between them."""

import html
import io
import re
import secrets

PIN = "271828"
BACKUPS = "/landlord/backups"


class Phone:
    def __init__(self, app, table, address="192.168.0.7", *, has_scanned=True):
        self.app, self.table, self.client = app, table, app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        if has_scanned:
            guest_pass = app.extensions["site"].guest_pass
            self.client.set_cookie(guest_pass.cookie, guest_pass.word)

    def another(self, address, **how):
        return Phone(self.app, self.table, address, **how)

    def get(self, path):
        return self.client.get(path)

    def post(self, path, **form):
        token = re.search('name="csrf_token" value="(.*?)"', self.get("/sign-in").text)[1]
        hidden = {"csrf_token": token, "drawn_after": self.table.api.last_replaced()}
        hidden["mark"] = secrets.token_hex(8)
        return self.client.post(path, data=hidden | form, follow_redirects=True)

    def sign_in(self):
        """Without the time that checking a PIN takes."""
        with self.client.session_transaction() as session:
            session["ticket"] = self.app.extensions["site"].pin.sign_in()
        return self

    def league(self, query=""):
        """Each name's losses and games."""
        rows = (row.split(",") for row in self.get(f"/league.csv{query}").text.splitlines()[1:])
        return {name: (int(lost), int(games)) for name, games, lost, *_ in rows}

    def person(self, name):
        return re.search(rf'value="(\d+)">{name}<', self.get("/landlord").text)[1]

    def backup(self):
        return self.get("/landlord/backup").data

    def points(self):
        """The link and the words of each point to go back to."""
        cards = re.findall(r'"card" href="(.*?)">(.*?)</a>', self.get(BACKUPS).text, re.DOTALL)
        return [(link, " ".join(re.sub("<.*?>", "", words).split())) for link, words in cards]

    def go_back_to(self, link):
        return self.submit(self.get(link), "/landlord/restore", sure=1)

    def put_things_back(self, restored):
        return self.go_back_to(re.search('href="(.*?)">Put things back', restored.text)[1])

    def look_over(self, backup):
        return self.post("/landlord/look-over", backup=(io.BytesIO(backup), "b"))

    def restore(self, backup):
        page = self.look_over(backup)
        return self.submit(page, "/landlord/restore", sure=1) if page.status_code == 200 else page

    def submit(self, page, action, **form):
        """One of the forms on that page, with its hidden fields, as a browser would."""
        found = re.search(rf'action="{action}".*?</form>', page.text, re.DOTALL)[0]
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', found))
        return self.client.post(action, data=hidden | form, follow_redirects=True)


def said(reply):
    """The notices at the top of a page."""
    notices = re.findall(r'class="notice" role="\w+">(.*?)</p>', reply.text, re.DOTALL)
    return html.unescape(" ".join(notices))


def previewed(page):
    """What a restore's page says will change, and each thing that the backup holds."""
    changes = re.findall("<li><bdi>(.*?)</bdi>", page.text)
    holds = re.findall(r"<dt>(.*?)</dt>\s*<dd><bdi>(.*?)</bdi>", page.text)
    return html.unescape(" ".join(changes)), {title: html.unescape(it) for title, it in holds}
