"""People and organizations that share a detail with somebody else, beside the like records that are one after all."""

import pytest

from kith.entities.matching import Field, read_profile
from kith.entities.matching.blocking import holding_key

PHONE = {"phone": "(312) 555-0177"}
OTHER_PHONE = {"phone": "(415) 555-0142"}
TOLL_FREE = {"phone": "1-800-555-0142"}
MOBILE = {"phone": "+7 916 123-45-67"}
INBOX = {"email": "sunflower88@mail.test"}
HOME = {"address": "12 Oak Street", "city": "Chicago", "zip": "60614"}
AWAY = {"address": "840 Pine Ave", "city": "Denver", "zip": "80203"}
BORN = {"dob": "2011-03-24"}


def pair(names, *shared, one=(), other=()):
    common = {field: value for each in shared for field, value in each.items()}
    return tuple(
        ({"name": name} if name else {}) | common | dict(own)
        for name, own in zip(names.split("|"), (one, other), strict=True)
    )


def emails(one, other):
    return {"one": {"email": one}, "other": {"email": other}}


def pages(one, other):
    return {"one": {"website": one}, "other": {"website": other}}


TWO_PHONES = {"one": PHONE, "other": OTHER_PHONE}
TWO_PLACES = {"one": HOME, "other": AWAY}
RELATIVES = """Wang Wei|Wang Fang; Kovács Anna|Kovács Péter; Jane Okafor|Mr Okafor; Li Jing|Li Ling
    Nagy Anna|Nagy Hanna; Kim Min-jun|Kim Min-seo; Tanaka Yuki|Tanaka Yuko; Иванов Иван|Иванов Пётр
    Herr Müller|Sabine Müller; Sra. García|Pablo García; Dr Okafor|Jane Okafor; 王先生|王芳
    Tran Van Minh|Tran Duc Minh; NGUYEN THI LAN|NGUYEN THI MAI; Tran Van Minh|Tran Van Binh
    محمد أحمد الخطيب|محمود أحمد الخطيب; Abdul Rahman Khan|Abdul Karim Khan; Ana García López|Ana García Pérez
    Ahmed bin Ali Al Saud|Ahmed bin Omar Al Saud; Иван Петров|Maria Petrova
    Волков Сергей Петрович|Волков Сергей Иванович; Саша Иванов|Саша Иванова; Mary Roe|Maria Roe
    Ann Lee|Ann Novak; Dr. med. Hans Berg|Dr. med. Eva Berg; María José Ruiz|María Luisa Ruiz
    Jean-Paul Roux|Jean-Luc Roux; أحمد الخطيب|محمد أحمد الخطيب; रमेश शर्मा|राजेश शर्मा
    Γιώργος Παππάς|Γεωργία Παππά; NGUYEN LINH CHI|NGUYEN LINH DAN; Li Ming|Li Mingzhu; سمير حداد|سميرة حداد
    Md Rahim Uddin|Md Karim Uddin; Nguyễn Văn Hùng|Nguyễn Văn Hưng; Trần Thị Thúy|Trần Thị Thủy; Lê Hương|Lê Hường
    Michel Roux|Michèle Roux; Ayşe Kaya|Ayşen Kaya; Lars Berg|Lara Berg; Shivansh Rao|Shivani Rao
    Kristen Cole|Kirsten Cole; Marina Ruiz|Mariana Ruiz; Mrs John Smith|John Smith; Mme Jean Roux|Jean Roux
    José García|José García hijo; Jean Roux|Jean Roux père"""
NEAR_NAMESAKES = "Mohammed Hassan|Mohammed Hussain; Ana Hernandez|Ana Fernandez; Eva Martins|Eva Martinez"
TWINS = """Jayden Cole|Kayden Cole; Jayden Cole|Jaylen Cole; Aiden Cole|Jaiden Cole; Riya Shah|Diya Shah
    Ramesh Rao|Rajesh Rao; Arun Rao|Varun Rao; Lena Berg|Lina Berg; Mila Horvat|Mira Horvat; Wang Wei|Wang Lei
    Hassan Aziz|Hussein Aziz; Anika Rao|Anita Rao; Wang Wei|Wang Fang; Layla Noor|Kayla Noor; Dario Rossi|Mario Rossi"""
SONS = """William Frost|William Frost Jr; William Frost|Frost, William III; João Silva|João Silva Filho
    Jean Roux|Jean Roux fils; Hans Berg|Hans Berg jun.; William Frost Sr.|William Frost"""
TILLS = """notprovided@gmail.com walkin@shop.test customer@shop.test root@localhost.localdomain laufkunde@shop.test
    sincorreo@gmail.com pasdemail@mail.test till2@shop.test declined.to.say@mail.test
    john.doe@example.com will.call@shop.test"""
TENANTS = """Bluefin Holdings LLC|Marigold Bakery Inc; Nordlicht GmbH|Kranich GmbH; Blue Harbor LLC|Red Harbor LLC
    Bluefin Holdings LLC|Bluefin Partners LLC; Atelier Roux SARL|Maison Petit SARL; Acme North LLC|Acme South LLC
    Series A of Acme LLC|Series B of Acme LLC; Bluefin LLC|Bluefin Two LLC; Acme Inc|Acme Foundation"""
COMPANIES = """株式会社山田|株式会社山本; 北京华信科技有限公司|北京华兴科技有限公司; Series A of Acme|Series B of Acme
    North Harbor Freight|South Harbor Freight; Fund 2021|Fund 2022"""
SPELLINGS = """Волков Сергей Петрович|Сергей Волков; Volkov Sergey Petrovich|Сергей Волков; Волков С.П.|Сергей Волков
    Шевченко Олена Іванівна|Олена Шевченко; Aliyev Ali Vali oglu|Ali Aliyev; Kovács Anna Mária|Anna Kovács
    Tran Van Minh|Minh Tran; Wang Wei|Wei Wang; 王伟|Wang Wei; Kim Min Jun|Min-jun Kim; 김민수 님|김민수
    Prof. Dr. Eva Roth|Eva Roth; Ann Lee, RN, BSN|Ann Lee; Jane Doe née Roe|Jane Roe; Jonh Smith|John Smith
    Micheal Roe|Michael Roe; Robrt Roe|Robert Roe; Sarsh Roe|Sarah Roe; Stephen Roe|Steven Roe; Tom Roe|Thomas Roe
    Mohammed Aziz|Muhammad Aziz; Katherine Roe|Catherine Roe; Priya Nair|Priay Nair; Priya Nair|Priya Niar
    Siobhan Okafor|Siobhan Okafr; Charlie Roe|Charles Roe; Ludwig van Berg|Ludwig Berg; Mr Dan Roe|Mr Roe
    محمد الخطيب|محمد أحمد الخطيب; Ann Marie Lee|Ann M. Lee; Sergei Volkov|Sergey Volkov; Jon Roe|John Roe
    Алексей Попов|Alexey Popov; 김민수|Kim Minsu; JOHN ROE MD|John Roe; SAM ROE III|Sam Roe III; Katie Roe|Kate Roe
    Nguyễn Văn Hùng|Nguyen Van Hung; Trần Thị Hòa|Trần Thị Hoà; Mrs Jane Roe|Jane Roe"""


def listed(text):
    return [each.strip() for line in text.splitlines() for each in line.split(";")]


TWO = {
    **{f"{names} by email": pair(names, INBOX) for names in listed(RELATIVES)},
    **{f"{names} at home": pair(names, INBOX, PHONE, HOME) for names in listed(RELATIVES)},
    **{f"{names} by post": pair(names, HOME) for names in listed(RELATIVES)},
    **{f"{names} by phone": pair(names, PHONE) for names in listed(RELATIVES)},
    **{names: pair(names, HOME, **emails("wf@a.test", "billy99@b.test")) for names in listed(SONS)},
    **{till: pair("|", {"email": till}, **TWO_PHONES) for till in TILLS.split()},
    **{
        f"colleagues at {desk}": pair("David Lindqvist|David Ramirez", PHONE, {"email": f"{desk}@acme.test"})
        for desk in ("frontoffice", "sekretariat")
    },
    **{
        name: pair(f"{name}|{name}", INBOX, **TWO_PHONES)
        for name in ("Walk-in Customer", "WIRELESS CALLER", "Cash Sale")
    },
    "a generic tax id": pair("|", {"tax_id": "XAXX010101000"}, **TWO_PHONES),
    "companies with one": pair("Sol Ltda|Luna Ltda", {"tax_id": "XAXX010101000"}, **TWO_PHONES),
    "twins with run-on addresses": pair(
        "Jayden Cole|Kayden Cole", HOME, BORN, **emails("jaydencole@a.test", "kaydencole@a.test")
    ),
    "a family's name as its address": pair("Wang Jing|Wang Ling", {"email": "wang88@mail.test"}),
    "two Davids at a till": pair("David|David", {"email": "kasse@shop.test"}, **TWO_PHONES),
    "a caller at a desk": pair("David Lindqvist|", {"email": "front.office@acme.test"}),
    "a caller on a toll-free line": pair("David Lindqvist|", TOLL_FREE),
    "a child with a parent's id": pair("Jane Roe|Tom Roe", {"ssn": "219-09-9999"}),
    "Tom and Thomas with their own phones": pair("Tom Roe|Thomas Roe", HOME, **TWO_PHONES),
    "Tom and Thomas with their own emails": pair(
        "Tom Roe|Thomas Roe", HOME, PHONE, **emails("tom@a.test", "thomas@a.test")
    ),
    "Tom and Thomas born apart": pair("Tom Roe|Thomas Roe", INBOX, one=BORN, other={"dob": "2004-10-10"}),
    "repositories": pair("|", **pages("github.com/alice", "https://github.com/bob")),
    "short names": pair("|", **pages("github.com/hp", "github.com/ge")),
    "routes": pair("|", **pages("app.test/#/alice", "app.test/#/bob")),
    "a host and its tenant": pair("|", **pages("github.com", "github.com/bob")),
    "shops": pair("Clay Studio|Clay Studio", **pages("etsy.com/shop/ClayOne", "www.etsy.com/shop/ClayTwo")),
    "shops by number": pair("|", **pages("market.test/store?id=1", "market.test/store?id=2")),
    "a provider's customers": pair("Bella Salon|Bella Salon", **emails("bella1@web.test", "sb@web.test")),
    "branches on a toll-free line": pair("Ann Taylor|Ann Taylor", TOLL_FREE, **TWO_PLACES),
    "branches on a British one": pair("Laura Ashley|Laura Ashley", {"phone": "+44 800 123 4567"}, **TWO_PLACES),
    "branches on a fixed line": pair("Hugo Boss|Hugo Boss", {"phone": "+49 7123 940"}, **TWO_PLACES),
    "branches with one tax id": pair("Olive Garden|Olive Garden", {"tax_id": "59-1219168"}, **TWO_PLACES),
    "branches with one manager": pair("Olive Garden|Olive Garden", {"email": "jo@olivegarden.test"}, **TWO_PLACES),
}
REVIEWED = {
    **{names: pair(names, HOME, PHONE, BORN) for names in listed(TWINS)},
    **{names: pair(names, HOME, PHONE) for names in listed(TENANTS)},
    **{names: tuple({"company": n} | HOME | PHONE for n in names.split("|")) for names in listed(COMPANIES)},
    **{names: pair(names, PHONE) for names in listed(NEAR_NAMESAKES)},
    "an address and two phones": pair("|", {"email": "maria.ruiz@mail.test"}, **TWO_PHONES),
    **{names: pair(names, INBOX) for names in listed(RELATIVES)},
    "colleagues": pair("David Lindqvist|David Ramirez", {"email": "frontoffice@acme.test"}),
    "father and son": pair("William Frost|William Frost Jr", HOME),
    "another script": pair("田中太郎|Taro Tanaka", PHONE),
}
ONE = {
    **{names: pair(names, MOBILE) for names in listed(SPELLINGS)},
    **{
        f"{one} and {other}": pair("|", one={"phone": one}, other={"phone": other})
        for one, other in (
            ("+55 41 98765-2310", "+55 41 8765-2310"),
            ("+54 9 11 2345-6789", "+54 11 2345-6789"),
            ("+52 1 55 1234 5678", "+52 55 1234 5678"),
        )
    },
    "a rare name that an address spells": pair("Femke Zuid|Femke Zuid", PHONE, **emails("fz@a.test", "x@b.test")),
    "a surname far off, and two details": pair("Eva Martins|Eva Martinez", PHONE, BORN),
    "a company mistyped": pair("Bluefin Holdings LLC|Bluefn Holdings, L.L.C.", HOME),
    "a company run together": pair("Blue Fin LLC|Bluefin LLC", HOME),
    "another legal form": pair("Acme Robotics Inc|Acme Robotics Ltd", HOME),
    "an anchor": pair("|", **pages("acme.test/en/#team", "acme.test")),
    "an address with their initials": pair("Robert Smith|", {"email": "rs71@mail.test"}, **TWO_PHONES),
    "a name, any address and two phones": pair("Robert Smith|Bob Smith", INBOX, **TWO_PHONES),
    "married": pair("Ann Lee|Ann Novak", PHONE, {"email": "ann.lee@mail.test"}),
    "married, in parts": tuple({"first_name": "Adaeze", "surname": name} | PHONE | BORN for name in ("Obi", "Eze")),
    "a Jr left out": pair("William Frost|William Frost Jr", HOME, BORN),
    "a Jr left out by mail": pair("William Frost|William Frost Jr", {"email": "wfrost@mail.test"}),
    "Tom and Thomas with nothing between them": pair("Tom Roe|Thomas Roe", HOME),
    "one shop": pair("|", **pages("etsy.com/shop/ClayOne", "https://www.etsy.com/shop/clayone/?ref=search")),
    "pages of one's own site": pair("Acme Ltd|Acme Ltd", **pages("acme.test/products", "acme.test/news")),
    "desks at one's own host": pair("Acme Ltd|Acme Ltd", **emails("sales@acme.test", "billing@acme.test")),
    "moved with a national id": pair("Adaeze Obi|Adaeze Obi", {"ssn": "219-09-9999"}, **TWO_PLACES),
    "moved with a mobile": pair("Sergey Volkov|Sergey Volkov", MOBILE, **TWO_PLACES),
}


def test_those_who_only_share_a_detail_stay_apart(filed_in_both_orders):
    assert [case for case, records in TWO.items() if filed_in_both_orders(records) != {2}] == []


def test_another_name_beside_a_shared_detail_is_a_near_miss(new_registry):
    def asked(first, second):
        registry = new_registry()
        registry.add(first)
        verdict = registry.verdict(second)
        return (len(verdict.matches), len(verdict.near_misses)) == (0, 1)

    assert [case for case, records in REVIEWED.items() if not (asked(*records) and asked(*records[::-1]))] == []


def test_one_who_is_written_in_two_ways_is_one(filed_in_both_orders):
    assert [case for case, records in ONE.items() if filed_in_both_orders(records) != {1}] == []


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("+55 41 98765-2310", "+55 41 8765-2310", True),
        ("+55 41 93765-2310", "+55 41 3765-2310", False),
        ("+55 41 98765-2310", "+55 11 8765-2310", False),
    ],
)
def test_two_spellings_of_a_mobile_number_have_one_holding_key(one, other, same):
    keys = {
        holding_key(Field.PHONE, phone)
        for text in (one, other)
        for phone in read_profile({"phone": text}, region="US").values[Field.PHONE]
    }
    assert len(keys) == (1 if same else 2)
