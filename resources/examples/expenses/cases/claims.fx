// The claims of one summer, as their forms state them. All are invented.

// A plain lunch.
c1:Claim[category -> meal; amount -> 48.50; spentOn -> "2026-06-12"; filedOn -> "2026-06-15";
    bill -> "sources/bills/lunch.txt"].

// The same price, before and after the cap rose.
c2:Claim[category -> meal; amount -> 66.00; spentOn -> "2026-06-24"; filedOn -> "2026-07-03";
    bill -> "sources/bills/june-dinner.txt"].
c3:Claim[category -> meal; amount -> 66.00; spentOn -> "2026-07-02"; filedOn -> "2026-07-03";
    bill -> "sources/bills/july-dinner.txt"].

// Two dear meals. Only the first bill speaks of a client.
c4:Claim[category -> meal; amount -> 164.00; spentOn -> "2026-06-18"; filedOn -> "2026-06-22";
    bill -> "sources/bills/client-dinner.txt"].
c5:Claim[category -> meal; amount -> 118.00; spentOn -> "2026-07-07"; filedOn -> "2026-07-10";
    bill -> "sources/bills/steakhouse.txt"].

// Two hotels.
c6:Claim[category -> hotel; amount -> 330.00; spentOn -> "2026-07-11"; filedOn -> "2026-07-14";
    bill -> "sources/bills/station-hotel.txt"].
c7:Claim[category -> hotel; amount -> 690.00; spentOn -> "2026-07-16"; filedOn -> "2026-07-17";
    bill -> "sources/bills/lakeside-hotel.txt"].

// Two tram tickets, which need no bill and no model.
c8:Claim[category -> travel; amount -> 8.80; spentOn -> "2026-07-09"; filedOn -> "2026-07-14"].
c9:Claim[category -> travel; amount -> 8.80; spentOn -> "2026-04-02"; filedOn -> "2026-07-14"].
